// Calls a bare solution as LeetCode does, with the headers that it supplies.
#include <bits/stdc++.h>
using namespace std;

// These come before the solution, whose macros may rename anything.
static vector<vector<int>> gridway_read() {
    vector<vector<int>> grid;
    for (int symbol, depth = 0; (symbol = getchar()) != EOF;) {
        if (symbol == '[' && ++depth == 2) grid.emplace_back();
        if (symbol == ']') depth--;
        if (symbol >= '0' && symbol <= '9') grid.back().push_back(symbol - '0');
    }
    return grid;
}

static void gridway_print(long long answer) {
    cout.flush();
    printf("\nGRIDWAY_MARK%lld\n", answer);
}

#include "Main.cpp"

signed main() {
    auto gridway_grid = gridway_read();
    gridway_print((new Solution)->GRIDWAY_METHOD(gridway_grid));
}
