// A libEGL that passes calls on to the real one, and fails as drivers do. FAULT names how:
//
//   no_es      it refuses an ES context, as macOS and many Windows drivers do
//   no_egl     it has no display, which leaves GLX
//   surface    the 10th swap finds no surface
//   withdrawn  the same, and the window is gone for three more tries
//   gone       the same, and the window never comes back
//   alloc      the 10th swap runs out of memory
//   lost       the 10th swap loses the context
//   reset      the GPU is reset after the 10th swap, which only glGetGraphicsResetStatus tells
//   glerr      one GL error is pending after the first frame
//   nohighp    the fragment stage has no highp
//   nofbo      there is no glBindFramebuffer
//
// Each fault prints "fault" when it strikes.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAD_ALLOC = 0x3003,
    BAD_MATCH = 0x3009,
    BAD_NATIVE_WINDOW = 0x300B,
    BAD_SURFACE = 0x300D,
    CONTEXT_LOST = 0x300E,
    OPENGL_ES_API = 0x30A0,
    GL_INVALID_FRAMEBUFFER_OPERATION = 0x506,
    GL_UNKNOWN_CONTEXT_RESET = 0x8255,
};

static int egl_error, gl_error, reset_status, swaps, refusals;
static unsigned api = OPENGL_ES_API;

static void *real(const char *name) {
    static void *library;
    if (!library) library = dlopen("libEGL.so.1.1.0", RTLD_NOW);
    void *exported = dlsym(library, name);
    void *(*look_up)(const char *) = dlsym(library, "eglGetProcAddress");
    return exported ? exported : look_up(name);
}

static int strikes(const char *fault) {
    const char *chosen = getenv("FAULT");
    if (!chosen || strcmp(chosen, fault)) return 0;
    puts("fault");
    fflush(stdout);
    return 1;
}

static int take(int *value) {
    int taken = *value;
    *value = 0;
    return taken;
}

int eglGetError(void) {
    int actual = ((int (*)(void))real("eglGetError"))();
    return egl_error ? take(&egl_error) : actual;
}

unsigned eglBindAPI(unsigned wanted) {
    api = wanted;
    return ((unsigned (*)(unsigned))real("eglBindAPI"))(wanted);
}

unsigned eglInitialize(void *display, int *major, int *minor) {
    if (strikes("no_egl")) return egl_error = BAD_ALLOC, 0;
    return ((unsigned (*)(void *, int *, int *))real("eglInitialize"))(display, major, minor);
}

void *eglCreateContext(void *display, void *config, void *shared, int *attributes) {
    if (api == OPENGL_ES_API && strikes("no_es")) return egl_error = BAD_MATCH, NULL;
    void *(*create)(void *, void *, void *, int *) = real("eglCreateContext");
    return create(display, config, shared, attributes);
}

void *eglCreatePlatformWindowSurface(void *display, void *config, void *window, void *attributes) {
    if (refusals) return refusals--, egl_error = BAD_NATIVE_WINDOW, NULL;
    void *(*create)(void *, void *, void *, void *) = real("eglCreatePlatformWindowSurface");
    return create(display, config, window, attributes);
}

unsigned eglSwapBuffers(void *display, void *surface) {
    if (++swaps == 1 && strikes("glerr")) gl_error = GL_INVALID_FRAMEBUFFER_OPERATION;
    if (swaps == 10) {
        if (strikes("withdrawn")) refusals = 3;
        if (strikes("gone")) refusals = 1 << 30;
        if (refusals || strikes("surface")) return egl_error = BAD_SURFACE, 0;
        if (strikes("alloc")) return egl_error = BAD_ALLOC, 0;
        if (strikes("lost")) return egl_error = CONTEXT_LOST, 0;
        if (strikes("reset")) reset_status = GL_UNKNOWN_CONTEXT_RESET;
    }
    return ((unsigned (*)(void *, void *))real("eglSwapBuffers"))(display, surface);
}

static unsigned get_error(void) {
    return gl_error ? take(&gl_error) : ((unsigned (*)(void))real("glGetError"))();
}

static unsigned get_reset_status(void) { return take(&reset_status); }

static void no_precision(unsigned stage, unsigned type, int *range, int *precision) {
    range[0] = range[1] = *precision = 0;
}

void *eglGetProcAddress(const char *name) {
    if (!strcmp(name, "glGetError")) return get_error;
    if (strstr(name, "glGetGraphicsResetStatus")) return get_reset_status;
    if (!strcmp(name, "glGetShaderPrecisionFormat") && strikes("nohighp")) return no_precision;
    if (!strcmp(name, "glBindFramebuffer") && strikes("nofbo")) return NULL;
    return real(name);
}
