/* Usage: play ROM SECONDS PNG. It stops sooner if the game logs the line "done". */

/* First, since it says how the library's structures are laid out. */
#include <mgba/flags.h>

#include <mgba-util/png-io.h>
#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>

enum { WIDTH = 240, HEIGHT = 160, FRAMES_A_SECOND = 60 };
enum { KEY_A = 1 << 0, KEY_LEFT = 1 << 5, KEY_R = 1 << 8, KEY_L = 1 << 9 };

static bool done, failed;

/* Prints the game's own lines, and fails on a panic or on anything that the hardware would not allow. */
static void on_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list arguments) {
    char line[512];
    vsnprintf(line, sizeof line, format, arguments);
    bool from_game = strcmp(mLogCategoryId(category), "gba.debug") == 0;
    if (from_game ? strncmp(line, "panic", 5) == 0 : level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) {
        if (!failed) fprintf(stderr, "%s\n", line);
        failed = true;
    } else if (from_game && strcmp(line, "done") == 0) {
        done = true;
    } else if (from_game) {
        puts(line);
    }
}

/* Each of the four keys in turn, with a rest after each. */
static uint32_t keys_at(int frame) {
    static const uint32_t turns[] = {KEY_L, 0, KEY_R, 0, KEY_LEFT, 0, KEY_A, 0};
    return turns[frame / 13 % 8];
}

static bool save_png(const char *path, const color_t *pixels) {
    struct VFile *file = VFileOpen(path, O_WRONLY | O_CREAT | O_TRUNC);
    if (!file) return false;
    png_structp png = PNGWriteOpen(file);
    png_infop info = PNGWriteHeader(png, WIDTH, HEIGHT);
    bool written = PNGWritePixels(png, WIDTH, HEIGHT, WIDTH, pixels);
    PNGWriteClose(png, info);
    file->close(file);
    return written;
}

static int fail(const char *what, const char *argument) {
    fprintf(stderr, "%s: %s\n", what, argument);
    return 1;
}

int main(int count, char **arguments) {
    static struct mLogger logger = {.log = on_log};
    static color_t pixels[WIDTH * HEIGHT];
    if (count != 4) return fail("usage", "play ROM SECONDS PNG");
    double frames = atof(arguments[2]) * FRAMES_A_SECOND;
    if (!(frames > 0)) return fail("not a number of seconds", arguments[2]);

    mLogSetDefaultLogger(&logger);
    struct mCore *core = mCoreFind(arguments[1]);
    if (!core || !core->init(core) || !mCoreLoadFile(core, arguments[1])) return fail("not a ROM", arguments[1]);
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, pixels, WIDTH);
    core->reset(core);
    for (int frame = 0; frame < frames && !done && !failed; frame++) {
        core->setKeys(core, keys_at(frame));
        core->runFrame(core);
    }
    return save_png(arguments[3], pixels) ? failed : fail("cannot write", arguments[3]);
}
