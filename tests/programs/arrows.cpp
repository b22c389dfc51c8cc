// Solutions to the arrow problems, as learners write them: `arrows PROBLEM APPROACH`.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int DOWN[4] = {0, 0, 1, -1}, RIGHT[4] = {1, -1, 0, 0};
const int OUTSIDE = -1;
enum { UNSEEN, WALKING, TRAPPED, ESCAPING };
int rows, cols, cells;
vector<int> arrow, state;

int neighbour(int cell, int way) {
    int row = cell / cols + DOWN[way], col = cell % cols + RIGHT[way];
    return row < 0 || row >= rows || col < 0 || col >= cols ? OUTSIDE : row * cols + col;
}
int after(int cell) { return neighbour(cell, arrow[cell]); }

void read_letters(const string& letters) {
    cin >> rows >> cols;
    cells = rows * cols;
    arrow.clear();
    for (string line; (int)arrow.size() < cells && cin >> line;)
        for (char letter : line) arrow.push_back(letters.find(letter));
    state.assign(cells, UNSEEN);
}

// With 200 bytes for each call, the longest path needs far more than the usual stack of 8 MB.
bool escapes(int cell) {
    volatile char padding[200] = {};
    if (cell == OUTSIDE) return true;
    if (state[cell] != UNSEEN) return state[cell] == ESCAPING;
    state[cell] = TRAPPED;
    if (escapes(after(cell))) state[cell] = ESCAPING + padding[0];
    return state[cell] == ESCAPING;
}

bool escapes_unguarded(int cell) {
    volatile int next = cell;
    while (next != OUTSIDE) next = after(next);
    return true;
}

bool escapes_afresh(int start) {
    int cell = start;
    for (; cell != OUTSIDE && state[cell] != start + 1; cell = after(cell)) state[cell] = start + 1;
    return cell == OUTSIDE;
}

int walk_with_shared_marks(int cell) {
    int length = 0;
    for (; cell != OUTSIDE && !state[cell]; cell = after(cell), length++) state[cell] = 1;
    return cell == OUTSIDE ? length : 0;
}

int escape(const string& approach) {
    read_letters("RLDU");
    int count = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (approach == "unguarded") count += escapes_unguarded(cell);
        else if (approach == "afresh") count += escapes_afresh(cell);
        else if (approach == "shared-visited") count += walk_with_shared_marks(cell);
        else if (approach == "shared-visited-by-walks") count += walk_with_shared_marks(cell) > 0;
        else if (approach == "skips-last-cell") count += cell < cells - 1 && escapes(cell);
        else if (approach == "counts-trapped") count += !escapes(cell);
        else count += escapes(cell);
    }
    if (approach == "small-array" && cells > 100 * 100) abort();
    if (approach == "slow-when-large" && cells > 100 * 100) for (volatile bool spin = true; spin;) {}
    return count;
}

int loops(const string& letters) {
    read_letters(letters);
    int count = 0;
    for (int start = 0; start < cells; start++) {
        int cell = start;
        for (; !state[cell]; cell = after(cell)) state[cell] = start + 1;
        count += state[cell] == start + 1;
    }
    return count;
}

// `order` is the order of the neighbours, as four digits.
int turns(const string& approach, const string& order) {
    for (char symbol; cin >> symbol;) {
        if (isdigit(symbol)) arrow.push_back(symbol - '1');
        rows += symbol == ']';
    }
    cells = arrow.size(), cols = cells / --rows;
    vector<int> cost(cells, cells);
    deque<int> waiting = {0};
    for (cost[0] = 0; !waiting.empty();) {
        int cell = waiting.front();
        waiting.pop_front();
        for (char digit : order) {
            int next = neighbour(cell, digit - '0'), turn = arrow[cell] != digit - '0';
            if (next == OUTSIDE || cost[next] <= cost[cell] + turn) continue;
            if (approach == "mark-on-push" && cost[next] < cells) continue;
            cost[next] = cost[cell] + turn;
            turn ? waiting.push_back(next) : waiting.push_front(next);
        }
    }
    return cost[cells - 1];
}

// Of several best starts it names the last, where gridway names the first.
void longest_path(bool forgets_loops) {
    read_letters("RLDU");
    vector<int> length(cells), way;
    int best = 0;
    for (int start = 0; start < cells; start++) {
        int cell = start;
        for (; cell != OUTSIDE && !state[cell]; cell = after(cell)) state[cell] = WALKING, way.push_back(cell);
        if (cell != OUTSIDE && !length[cell] && !forgets_loops) {
            auto first = find(way.begin(), way.end(), cell);
            for (auto on = first; on != way.end(); on++) length[*on] = way.end() - first;
            way.erase(first, way.end());
        }
        for (int total = cell == OUTSIDE ? 0 : length[cell]; !way.empty(); way.pop_back())
            length[way.back()] = ++total;
        if (length[start] >= length[best]) best = start;
    }
    printf("%d %d %d\n", best / cols + 1, best % cols + 1, length[best]);
}

void last_cell(bool guarded) {
    read_letters("RLDU");
    volatile int cell = 0;
    for (; after(cell) != OUTSIDE; cell = after(cell))
        if (guarded && state[cell]++) return (void)puts("-1");
    printf("%d %d\n", cell / cols + 1, cell % cols + 1);
}

int main(int count, char** words) {
    ios::sync_with_stdio(false);
    string problem = words[1], approach = words[2];
    if (problem == "boj17090") printf("%d\n", escape(approach));
    if (problem == "boj16724") printf("%d\n", loops("RLDU"));
    if (problem == "boj15559") printf("%d\n", loops("EWSN"));
    if (problem == "lc1368") printf("%d\n", turns(approach, count > 3 ? words[3] : "0123"));
    if (problem == "abc265c") last_cell(approach != "unguarded");
    int grids = 0;
    if (problem == "cf1607f") cin >> grids;
    while (grids--) longest_path(approach == "forgets-loops");
}
