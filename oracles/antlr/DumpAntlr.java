import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.Tool;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.LexerInterpreter;
import org.antlr.v4.runtime.LexerNoViableAltException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.tool.Grammar;

/**
 * Runs ANTLR's interpreter. Each line of standard input is a grammar and its inputs, as paths
 * between tabs. For each input that ANTLR lexes without error, it writes INPUT.antlr in the format
 * of `lexgen lex --format tsv`.
 */
public class DumpAntlr {
    public static void main(String[] arguments) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            try {
                dumpAll(line.split("\t"));
            } catch (RuntimeException | StackOverflowError refusal) {
                // Such a grammar has no tokens to compare.
            }
        }
    }

    static void dumpAll(String[] paths) throws IOException {
        var tool = new Tool();
        tool.removeListeners();
        tool.addListener(new org.antlr.v4.tool.DefaultToolListener(tool) {
            @Override public void error(org.antlr.v4.tool.ANTLRMessage message) {}
            @Override public void warning(org.antlr.v4.tool.ANTLRMessage message) {}
        });
        Grammar whole = tool.loadGrammar(paths[0]);
        if (tool.getNumErrors() > 0) return;
        Grammar grammar = whole.isCombined() ? whole.implicitLexer : whole;
        var names = new HashMap<Integer, String>();
        grammar.tokenNameToTypeMap.forEach((name, type) -> names.put(type, name));
        LexerInterpreter lexer = grammar.createLexerInterpreter(CharStreams.fromString(""));
        for (int index = 1; index < paths.length; index++) {
            String text = Files.readString(Path.of(paths[index]));
            try {
                Files.writeString(Path.of(paths[index] + ".antlr"), dump(lexer, names, text));
            } catch (IllegalStateException | java.util.EmptyStackException rejection) {
                // The promise does not cover this input.
            }
        }
    }

    static String dump(LexerInterpreter lexer, Map<Integer, String> names, String text) {
        lexer.setInputStream(CharStreams.fromString(text));
        lexer.setInterpreter(new LexerATNSimulator(lexer, lexer.getATN(), lexer.getInterpreter().decisionToDFA, null) {
            int matchesLeft = 20 * text.length() + 20;

            @Override public int match(CharStream input, int mode) {
                if (matchesLeft-- == 0) throw new IllegalStateException("empty matches never end");
                try {
                    return super.match(input, mode);
                } catch (LexerNoViableAltException error) {
                    throw new IllegalStateException(error);
                }
            }
        });
        int[] points = text.codePoints().toArray();
        int[] offsets = new int[points.length + 1];
        for (int index = 0; index < points.length; index++) {
            int length = Character.toString(points[index]).getBytes(StandardCharsets.UTF_8).length;
            offsets[index + 1] = offsets[index] + length;
        }
        var dump = new StringBuilder();
        for (Token token; (token = lexer.nextToken()).getType() != Token.EOF; ) {
            dump.append(names.get(token.getType()) + "\t" + offsets[token.getStartIndex()]);
            dump.append("\t" + offsets[token.getStopIndex() + 1]);
            dump.append(token.getChannel() == Token.DEFAULT_CHANNEL ? "\n" : "\thidden\n");
        }
        return dump.toString();
    }
}
