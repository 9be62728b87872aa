import groovyjarjarantlr4.v4.runtime.CharStream;
import groovyjarjarantlr4.v4.runtime.CharStreams;
import groovyjarjarantlr4.v4.runtime.Token;
import java.io.DataInputStream;
import java.io.IOException;
import org.apache.groovy.parser.antlr4.GroovyLangLexer;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Times GroovyLangLexer. ../src/program.rs describes the input and output. */
public class TimeGroovy {
    static long tokens;
    static long checksum;

    /** Decodes the texts here, so that no pass pays for it. */
    static CharStream[] load(DataInputStream in) throws IOException {
        CharStream[] sources = new CharStream[in.readInt()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = CharStreams.fromString(new String(in.readNBytes(in.readInt()), UTF_8));
        }
        return sources;
    }

    static void scan(CharStream source) {
        source.seek(0);
        // Resetting a lexer would keep its bracket stack. All lexers share one automaton.
        GroovyLangLexer lexer = new GroovyLangLexer(source);
        for (Token t = lexer.nextToken(); t.getType() != Token.EOF; t = lexer.nextToken()) {
            tokens++;
            checksum += t.getType() ^ t.getStartIndex() ^ t.getStopIndex();
        }
    }

    public static void main(String[] args) throws IOException {
        DataInputStream in = new DataInputStream(System.in);
        CharStream[] sources = load(in);
        while (in.read() >= 0) {
            tokens = 0;
            long start = System.nanoTime();
            for (CharStream source : sources) scan(source);
            System.out.println((System.nanoTime() - start) + " " + tokens + " " + checksum);
        }
    }
}
