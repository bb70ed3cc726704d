/* Criterion starts libgit2 in the process of every test, which then parses all the system's TLS
 * certificates. It needs libgit2 only for the diffs of <criterion/new/assert.h>, which no test
 * uses, so these take the place of libgit2's own. */

int git_libgit2_init(void) {
    return 1;
}

int git_libgit2_shutdown(void) {
    return 0;
}
