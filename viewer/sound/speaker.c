#include "sound/speaker.h"

#include "report.h"
#include "sound/cues.h"

#include <SDL.h>

enum { BUFFER_FRAMES = 1024 }; /* 32 ms, which outlasts a core that is busy drawing */

struct speaker {
    SDL_AudioDeviceID device;
    bank sounds;
    mixer desk; /* shared with the device's thread, under its lock */
    cues heard;
};

static void fill(void *user, Uint8 *stream, int bytes) {
    mixer_render(user, (float *)(void *)stream, (size_t)bytes / (2 * sizeof(float)));
}

speaker *speaker_open(void) {
    speaker *self = allocate(1, sizeof *self);
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = &self->desk};
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (started) self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!self->device) {
        note("there is no audio device, so there will be no sound");
        if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
        free(self);
        return NULL;
    }
    self->sounds = bank_make();
    self->desk.sounds = &self->sounds;
    SDL_PauseAudioDevice(self->device, 0);
    return self;
}

void speaker_close(speaker *self) {
    if (!self) return;
    SDL_CloseAudioDevice(self->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    bank_release(&self->sounds);
    free(self);
}

void speaker_present(speaker *self, const show *frame) {
    if (!self) return;
    SDL_LockAudioDevice(self->device);
    cues_follow(&self->heard, frame, &self->desk);
    SDL_UnlockAudioDevice(self->device);
}
