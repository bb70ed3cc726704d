/* Captions, speech bubbles and cut-scenes. */
#include "hud/parts.h"

static const float OPENING_TIME = 6, LETTERBOX = 0.115f; /* s, and a share of the height */

/* Evens out the lines, and shrinks a text that would be taller than `most`. */
static area fit_text(canvas *onto, lettering *style, float most, const char *text) {
    area size = canvas_measure(onto, *style, text);
    while (size.height > most && style->size > 12) {
        style->size -= 3;
        size = canvas_measure(onto, *style, text);
    }
    for (int i = 0; i < 8 && size.height > style->size; i++) {
        lettering narrower = *style;
        narrower.wrap = size.width * 0.92f;
        area tried = canvas_measure(onto, narrower, text);
        if (tried.height > size.height) break;
        *style = narrower;
        size = tried;
    }
    return size;
}

/* In the yellow box of a comic's narrator, between the health and the weapon if there is room. */
static void paint_caption(const page *on, const char *text) {
    lettering style = heavy(23, INK, ALIGN_MIDDLE);
    style.wrap = fminf(on->screen.width - 660, 760);
    area size = fit_text(on->onto, &style, on->screen.height / 4, text);
    float x = on->screen.width / 2, y = on->screen.height - MARGIN - 22 - size.height;
    comic_panel(on->onto,
                (area){x - size.width / 2 - 16, y - 10, size.width + 32, size.height + 20}, 3,
                0xffe680);
    canvas_text(on->onto, x, y, style, text);
}

/* From her head if it is in the picture, and otherwise from her portrait. */
static bool paint_bubble(const page *on, const char *text) {
    const show *frame = on->frame;
    const actor *speaker = actor_find(&frame->actors, on->story.speaker);
    if (!speaker) return false;
    float height = number_in(stage_species(frame->stage, speaker->is.species), "height", 1.8f), x,
          y;
    bool within = frame->first_person && speaker == on->her;
    if (within ||
        !comic_locate(frame, vec_add(speaker->is.position, vec(0, height + 0.1f, 0)), &x, &y)) {
        if (speaker != on->her) return false;
        x = MARGIN + 60;
        y = on->screen.height - MARGIN - 88;
    }
    lettering style = heavy(21, INK, ALIGN_MIDDLE);
    style.wrap = 300;
    area size = fit_text(on->onto, &style, on->screen.height / 4, text);
    area box = {.width = fmaxf(size.width + 40, 110), .height = size.height + 26};
    box.x = clamped(x - box.width * 0.8f, MARGIN, on->screen.width - MARGIN - box.width);
    box.y = fmaxf(y - 30 - box.height, 76);
    float foot = box.y + box.height, root = clamped(x - 18, box.x + 36, box.x + box.width - 36);
    y = fmaxf(y, foot + 22);
    comic_panel(on->onto, box, 22, WHITE);
    canvas_triangle(on->onto, (float[]){root - 15, root + 15, x + 1}, (float[]){foot, foot, y + 3},
                    rgb(INK));
    canvas_triangle(on->onto, (float[]){root - 13, root + 12, mixed(root, x, 0.82f)},
                    (float[]){foot - 2, foot - 2, y - 4}, rgb(WHITE));
    canvas_text(on->onto, box.x + box.width / 2, box.y + 13, style, text);
    return true;
}

void paint_words(const page *on) {
    const show *frame = on->frame;
    const char *text = on->story.caption;
    if (text && paint_bubble(on, text)) return;
    if (!text && frame->seconds < OPENING_TIME && (frame->doing & PLAYING))
        text = cJSON_GetStringValue(json_member(frame->stage->scenario, "description"));
    /* A trace that plays from its frames has only the events. */
    for (size_t i = 0; !frame->world && i < frame->history->events.count; i++)
        if (frame->history->events.items[i].text) text = frame->history->events.items[i].text;
    if (text && *text) paint_caption(on, text);
}

bool paint_cut_scene(const page *on) {
    const sim_story *story = &on->story;
    const lens *view = &on->frame->lens;
    if (!story->still_count || vec_distance(story->eye, view->eye) > 0.01f ||
        vec_distance(story->forward, view->forward) > 0.01f)
        return false;
    area screen = on->screen, whole = canvas_bounds(on->onto);
    lettering style = heavy(28, PAPER, ALIGN_MIDDLE);
    style.wrap = screen.width - 160;
    const char *text = story->caption ? story->caption : "";
    area size = fit_text(on->onto, &style, screen.height / 4, text);
    float top = screen.height * LETTERBOX, foot = fmaxf(top, size.height + 30);
    canvas_box(on->onto, (area){-1, -1, screen.width + 2, top + 1}, 0, rgb(0x120e1a));
    canvas_box(on->onto, (area){-1, screen.height - foot, screen.width + 2, whole.height}, 0,
               rgb(0x120e1a));
    canvas_text(on->onto, screen.width / 2, screen.height - (foot + size.height) / 2, style, text);
    for (uint32_t i = 0; story->still_count > 1 && i < story->still_count; i++)
        canvas_disc(on->onto, 40 + 15 * (float)i, top / 2, 4.5f,
                    rgb(i == story->still ? YELLOW : FAINT_INK));
    if (on->frame->doing & PLAYING)
        comic_prompts(on->onto, on->frame, screen.width - 36, top / 2 - 11, ALIGN_RIGHT,
                      &(prompt){ACTION_SKIP, "Skip"}, 1);
    return true;
}
