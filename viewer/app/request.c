#include "app/request.h"

#include "replay/replay.h"
#include "report.h"
#include "volumes/workshop.h"

static exit_status open_volumes(const request *asked, shell *viewer) {
    const char *path = asked->start.path;
    bool alone = names_model_file(path);
    const char *misfit = asked->play.record           ? "--record"
                         : asked->play.settings.count ? "--set"
                         : asked->play.watch          ? "--watch"
                         : asked->start.camera        ? "--camera"
                         : asked->overlays.count      ? "--overlay"
                         : asked->eye.count           ? "--eye"
                         : asked->look_at.count       ? "--look-at"
                                                      : NULL;
    if (misfit) return fail(EXIT_BAD_INPUT, "%s is not for the volume designer", misfit);
    if (alone && asked->volumes)
        return fail(EXIT_BAD_INPUT, "--volumes is for a scenario, and %s is a model already", path);
    sim_error error;
    if (alone)
        viewer->current = workshop_open(path, NULL, NULL, &error);
    else
        TRY(designer_open(&(design_request){.asked = &asked->start,
                                            .wishes = &asked->play,
                                            .volumes = asked->volumes},
                          &viewer->current));
    if (!viewer->current) return fail_to_load(path, &error);
    exit_status status = workshop_arrange(viewer->current, &asked->start, asked->clip);
    if (status != EXIT_DONE) viewer->current->close(viewer->current);
    return status;
}

static exit_status open_scenario(const request *asked, shell *viewer) {
    design_request editing = {.asked = &asked->start, .wishes = &asked->play};
    if (!asked->edit) {
        viewer->editing = editing;
        return play_open(&asked->start, &asked->play, &viewer->current);
    }
    const char *misfit = asked->play.record           ? "--record"
                         : asked->play.settings.count ? "--set"
                         : asked->start.tick          ? "--tick"
                                                      : NULL;
    if (misfit) return fail(EXIT_BAD_INPUT, "%s is for playing, and not for --edit", misfit);
    editing.eye = asked->eye;
    editing.look_at = asked->look_at;
    viewer->eye.count = viewer->look_at.count = 0;
    return designer_open(&editing, &viewer->current);
}

exit_status request_open_mode(const request *asked, shell *viewer) {
    const play_request *wishes = &asked->play;
    const char *path = asked->start.path;
    if (asked->volumes || names_model_file(path)) return open_volumes(asked, viewer);
    if (asked->clip) return fail(EXIT_BAD_INPUT, "--clip is for the volume designer");
    if (!is_trace_name(path) && !is_trace_file(path)) return open_scenario(asked, viewer);
    const char *misfit = asked->edit              ? "--edit"
                         : wishes->record         ? "--record"
                         : wishes->settings.count ? "--set"
                         : wishes->has_seed       ? "--seed"
                         : wishes->has_ticks      ? "--ticks"
                                                  : NULL;
    if (!misfit) return replay_open(&asked->start, &viewer->current);
    return fail(EXIT_BAD_INPUT, "%s is for a scenario, and %s is a trace", misfit, path);
}
