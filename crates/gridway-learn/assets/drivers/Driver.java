// Calls a bare solution as LeetCode does.
class GridwayDriver {
    public static void main(String[] arguments) throws java.io.IOException {
        String text = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine();
        String[] rows = text.substring(2, text.length() - 2).split("\\],\\[");
        int[][] grid = new int[rows.length][];
        for (int row = 0; row < rows.length; row++) {
            grid[row] = new int[(rows[row].length() + 1) / 2];
            for (int col = 0; col < grid[row].length; col++) grid[row][col] = rows[row].charAt(2 * col) - '0';
        }
        long answer = new Solution().GRIDWAY_METHOD(grid);
        System.out.print("\nGRIDWAY_MARK");
        System.out.println(answer);
    }
}
