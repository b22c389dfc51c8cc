// Solutions to the wall problems, as learners write them: `walls PROBLEM APPROACH [ORDER]`.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int DOWN[4] = {0, 0, 1, -1}, RIGHT[4] = {1, -1, 0, 0}, FAR = 1e9;
int rows, cols, start, goal;
vector<int> wall;

void read(const string& problem, const string& approach) {
    int ignored;
    if (problem == "boj1261") cin >> cols >> rows;
    if (problem == "boj2665") cin >> rows, cols = rows;
    if (problem == "boj14497") cin >> rows >> cols >> ignored >> ignored >> ignored >> ignored;
    if (approach == "swapped-size") swap(rows, cols);
    for (char symbol; cin >> symbol;) {
        if (symbol == '*') start = wall.size();
        if (symbol == '#') goal = wall.size();
        if (symbol == ']') rows++;
        else if (symbol != '[' && symbol != ',') wall.push_back(symbol == (problem == "boj2665" ? '0' : '1'));
    }
    if (problem == "lc2290") cols = wall.size() / --rows;
    if (problem != "boj14497") goal = wall.size() - 1;
}

int right_and_down() {
    vector<int> cost(wall.size());
    for (int cell = 1; cell <= goal; cell++)
        cost[cell] = wall[cell] + min(cell >= cols ? cost[cell - cols] : FAR, cell % cols ? cost[cell - 1] : FAR);
    return cost[goal];
}

// `order` is the order of the neighbours, as digits.
int search(const string& approach, const string& order) {
    vector<int> cost(wall.size(), FAR);
    deque<int> waiting = {start};
    for (cost[start] = 0; !waiting.empty();) {
        int cell = waiting.front();
        waiting.pop_front();
        for (char digit : order) {
            int row = cell / cols + DOWN[digit - '0'], col = cell % cols + RIGHT[digit - '0'];
            int next = row * cols + col;
            if (row < 0 || row >= rows || col < 0 || col >= cols || cost[next] != FAR) continue;
            cost[next] = cost[cell] + wall[next];
            if (approach == "first-touch" && next == goal) return cost[next];
            bool to_back = approach == "walls-first" ? !wall[next] : wall[next] || approach == "plain-queue";
            to_back ? waiting.push_back(next) : waiting.push_front(next);
        }
    }
    if (approach == "fails-when-thin" && min(rows, cols) == 1) return -1;
    if (approach == "fails-with-one-row" && rows == 1 && cols > 1) return 7;
    if (approach == "fails-when-oblong" && rows != cols) return cost[goal] + 2;
    return approach == "first-touch" ? -1 : cost[goal];
}

int main(int count, char** words) {
    string problem = words[1], approach = words[2];
    read(problem, approach);
    int walls = approach == "right-down" ? right_and_down() : search(approach, count > 3 ? words[3] : "0123");
    printf("%d\n", walls + (problem == "boj14497") + (approach == "one-too-many"));
}
