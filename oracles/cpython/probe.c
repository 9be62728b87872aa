// Prints all that the token header and its look-ups can say, whoever made them.

#include "Python.h"
#include "pycore_token.h"

#define EACH_CHARACTER(c) for (int c = EOF; c < 256; c++)

int
main(void)
{
    for (int token = 0; token <= N_TOKENS; token++) {
        printf("name %d %s\n", token, _PyParser_TokenNames[token]);
    }
    for (int x = -1; x <= NT_OFFSET + 1; x++) {
        printf("macros %d: %d %d %d %d %d\n", x,
               ISTERMINAL(x), ISNONTERMINAL(x), ISEOF(x), ISWHITESPACE(x), ISSTRINGLIT(x));
    }
    int token;
    EACH_CHARACTER(a) {
        if ((token = _PyToken_OneChar(a)) != OP) {
            printf("match %d: %d\n", a, token);
        }
        EACH_CHARACTER(b) {
            if ((token = _PyToken_TwoChars(a, b)) != OP) {
                printf("match %d %d: %d\n", a, b, token);
            }
            EACH_CHARACTER(c) {
                if ((token = _PyToken_ThreeChars(a, b, c)) != OP) {
                    printf("match %d %d %d: %d\n", a, b, c, token);
                }
            }
        }
    }
    return 0;
}
