#include "core/show.h"

void show_blend(show *self, float share) {
    const history *past = self->history;
    history_blend(past, share, &self->actors);
    self->share = share;
    double ticks = (double)past->tick_before + (double)(past->tick - past->tick_before) * share;
    self->seconds = ticks / past->tick_rate;
}

float show_age(const show *self, const sim_event *event) {
    return (float)(self->seconds - (double)event->tick / self->history->tick_rate);
}
