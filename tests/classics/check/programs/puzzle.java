import java.io.*;

class Slider {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String line;
        for (int number = 1; !(line = in.readLine()).equals("Z"); number++) {
            char[][] g = new char[5][];
            int r = 0, c = 0, move;
            for (int i = 0; i < 5; i++, line = i < 5 ? in.readLine() : null) {
                g[i] = line.toCharArray();
                if (line.contains(" ")) { r = i; c = line.indexOf(' '); }
            }
            boolean ok = true;
            while ((move = in.read()) != '0') {
                int way = "ABLR".indexOf(move);
                if (way < 0 || !ok) continue;
                try {
                    g[r][c] = g[r += way == 0 ? -1 : way == 1 ? 1 : 0][c += way == 2 ? -1 : way == 3 ? 1 : 0];
                    g[r][c] = ' ';
                } catch (ArrayIndexOutOfBoundsException e) { ok = false; }
            }
            in.readLine();
            System.out.println((number > 1 ? "\n" : "") + "Puzzle #" + number + ":");
            if (!ok) System.out.println("This puzzle has no final configuration.");
            else for (char[] row : g) System.out.println(String.join(" ", new String(row).split("")));
        }
    }
}
