/* The gnuplot commands that all figures share. */
#include "figure.h"
#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static const char replacement[] = "\xef\xbf\xbd", ellipsis[] = "\xe2\x80\xa6",
                  zero_width_space[] = "\xe2\x80\x8b";

void figure_write(figure *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vfprintf(self->script, format, values);
    va_end(values);
}

/* Between double quotes, an octal escape is the one spelling that never ends the string, runs a
 * command or expands a macro. */
static void write_escaped(figure *self, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        bool plain = byte < 0x80 && (isalnum(byte) || strchr(" .,:()=_/-", byte));
        /* A digit could pass for part of the escape before it. */
        if (self->escaping && isdigit(byte)) plain = false;
        figure_write(self, plain ? "%c" : "\\%03o", byte);
        self->escaping = !plain;
    }
}

/* gnuplot passes "&#x" and "]]>" into an SVG as markup, and reads "\U+" as a character's number. */
static bool starts_markup(const char *text) {
    return strncmp(text, "&#", 2) == 0 || strncmp(text, "]>", 2) == 0 ||
           strncmp(text, "\\U", 2) == 0;
}

/* Generous, since the font is the machine's choice. */
static double character_width(uint32_t character) {
    if (character >= 0x2e80 || (character < 0x80 && strchr("mwMW@%", (int)character))) return 13;
    if (character < 0x80 && strchr(" .,:;'|!()ijlftr", (int)character)) return 4.8;
    return character >= 'A' && character <= 'Z' ? 9.5 : 8;
}

/* Returns the bytes to skip. What cannot be drawn, or stand in XML, becomes U+FFFD. */
static size_t next_character(const char *text, uint32_t *character) {
    size_t length = text_decode(text, character);
    if (!length || text_is_control(*character) || (*character | 1) == 0xffff) *character = 0xfffd;
    return length ? length : 1;
}

double figure_text_width(const char *text) {
    double width = 0;
    while (*text) {
        uint32_t character;
        text += next_character(text, &character);
        width += character_width(character);
    }
    return width;
}

void figure_text(figure *self, const char *text, double room) {
    if (figure_text_width(text) > room) room -= character_width(0xfffd);
    figure_write(self, "\"");
    self->escaping = false;
    while (*text) {
        uint32_t character;
        size_t length = next_character(text, &character);
        room -= character_width(character);
        if (room < -0.01) break;
        if (character == 0xfffd)
            write_escaped(self, replacement, strlen(replacement));
        else
            write_escaped(self, text, length);
        if (starts_markup(text)) write_escaped(self, zero_width_space, strlen(zero_width_space));
        text += length;
    }
    if (*text) write_escaped(self, ellipsis, strlen(ellipsis));
    figure_write(self, "\"");
}

static void write_place(figure *self, const char *word, double x, double y) {
    figure_write(self, " %s screen %.5f,%.5f", word, x / self->width, 1 - y / self->height);
}

void figure_label(figure *self, double x, double y, const char *text, double room,
                  const char *manner) {
    figure_write(self, "set label ");
    figure_text(self, text, room);
    write_place(self, "at", x, y);
    figure_write(self, " front %s\n", manner);
}

static void write_terminal(figure *self) {
    figure_write(self, "# In this folder: gnuplot " FIGURE_SCRIPT " > picture.%s\n",
                 self->svg ? "svg" : "png");
    figure_write(self, "set encoding utf8\n");
    /* The terminals measure fonts and symbols differently. These factors make them agree. */
    figure_write(self,
                 "set terminal %s size %.0f,%.0f noenhanced font \"Arial,10\" fontscale %g "
                 "linewidth %g rounded background \"white\"\n",
                 self->svg ? "svg" : "pngcairo", self->width * self->scale,
                 self->height * self->scale, self->svg ? 1.35 : self->scale, self->scale);
    figure_write(self, "dot = %g\n", self->svg ? 0.9 : self->scale);
}

void figure_begin(figure *self, double width, double height, const char *title,
                  const char *subtitle) {
    self->width = 2 * ceil(width / 2); /* whole device pixels at either scale */
    self->height = 2 * ceil(height / 2);
    write_terminal(self);
    figure_write(self,
                 "unset key\nset border 3 front lc rgb \"#%06x\"\n"
                 "set tics out nomirror scale 0.5 textcolor rgb \"#%06x\"\nset format \"%%.10g\"\n"
                 "set style line 100 lc rgb \"#e4e4e4\" lw 1\n",
                 FAINT_INK, INK);
    figure_label(self, 24, 26, title, (width - 48) / 1.5, "font \"Arial Bold,14\"");
    figure_label(self, 24, 51, subtitle, width - 24, "textcolor rgb \"#5f5f5f\"");
}

void figure_axes(figure *self, box area, const char *x_label, const char *y_label) {
    figure_write(self,
                 "set lmargin at screen %.6f\nset rmargin at screen %.6f\n"
                 "set tmargin at screen %.6f\nset bmargin at screen %.6f\n",
                 area.left / self->width, (area.left + area.width) / self->width,
                 1 - area.top / self->height, 1 - (area.top + area.height) / self->height);
    if (x_label)
        figure_label(self, area.left + area.width / 2, area.top + area.height + 42, x_label,
                     area.width + 2 * FIGURE_LEFT, "center");
    if (y_label)
        figure_label(self, 18, area.top + area.height / 2, y_label, area.height + FIGURE_BOTTOM,
                     "center rotate by 90");
    self->legend_left = area.left + area.width + 22;
    self->legend_top = area.top + 8;
}

void figure_log_axis(figure *self, const char *axis, double low, double high, int most) {
    figure_write(self, "set logscale %s\nset %srange [%.10g:%.10g]\nset %stics (1", axis, axis, low,
                 high, axis);
    double decades = log10(high / low);
    int stride = (int)(decades / most) + 1;
    for (int power = (int)floor(log10(low)); power <= log10(high); power++) {
        double tic = pow(10, power);
        if (power != 0 && power % stride == 0) figure_write(self, ", %g", tic);
        if (3 * decades <= most) figure_write(self, ", %g, %g", 2 * tic, 5 * tic);
    }
    figure_write(self, ")\n");
}

void figure_notice(figure *self, const char *text) {
    figure_write(self, "set style textbox opaque noborder margins 3,3\nset label ");
    figure_text(self, text, self->width);
    figure_write(self, " at graph 0.5,0.5 center front boxed\n");
}

void figure_plot(figure *self, const char *format, ...) {
    fputs(self->plotting ? ", \\\n     " : "plot ", self->script);
    self->plotting = true;
    va_list values;
    va_start(values, format);
    vfprintf(self->script, format, values);
    va_end(values);
}

void figure_plot_points(figure *self, const char *source, style look, double size) {
    figure_plot(self, "%s with points pt %u ps %g*dot lc rgb \"#%06x\"", source, look.symbol, size,
                look.colour);
    figure_plot(self, "%s with points pt %u ps %g*dot lw 0.6 lc rgb \"#%06x\"", source,
                look.symbol - 1, size, INK);
}

void figure_end_plot(figure *self) {
    if (!self->plotting) figure_plot(self, "NaN");
    figure_write(self, "\n");
    self->plotting = false;
}

static void end_entry(figure *self, const char *text) {
    figure_label(self, self->legend_left + 30, self->legend_top, text, LEGEND_ROOM, "left");
    self->legend_top += LEGEND_STEP;
}

static void draw_symbol(figure *self, style look) {
    for (unsigned outline = 0; outline < 2; outline++) {
        figure_write(self, "set label \"\"");
        write_place(self, "at", self->legend_left + 11, self->legend_top);
        figure_write(self, " front point pt %u ps 1.1*dot lw 0.6 lc rgb \"#%06x\"\n",
                     look.symbol - outline, outline ? INK : look.colour);
    }
}

static void draw_line(figure *self, uint32_t colour) {
    figure_write(self, "set arrow");
    write_place(self, "from", self->legend_left - 2, self->legend_top);
    write_place(self, "to", self->legend_left + 24, self->legend_top);
    figure_write(self, " nohead lw 2 lc rgb \"#%06x\"\n", colour);
}

void legend_point(figure *self, style look, const char *text) {
    draw_symbol(self, look);
    end_entry(self, text);
}

void legend_line(figure *self, uint32_t colour, const char *text) {
    draw_line(self, colour);
    end_entry(self, text);
}

void legend_trail(figure *self, style look, const char *text) {
    draw_line(self, look.colour);
    legend_point(self, look, text);
}

static void draw_patch(figure *self, uint32_t colour, double left, double right) {
    figure_write(self, "set object rectangle");
    write_place(self, "from", self->legend_left + left, self->legend_top + 6);
    write_place(self, "to", self->legend_left + right, self->legend_top - 6);
    figure_write(self, " noclip fc rgb \"#%06x\" fs solid noborder\n", colour);
}

void legend_patch(figure *self, uint32_t colour, const char *text) {
    draw_patch(self, colour, 3, 19);
    end_entry(self, text);
}

void legend_patches(figure *self, const uint32_t *colours, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++)
        draw_patch(self, colours[i], 24.0 * (double)i / (double)count - 1, 23);
    end_entry(self, text);
}

double round_step(double least) {
    double power = pow(10, floor(log10(least))), rest = least / power;
    return power * (rest <= 1 ? 1 : rest <= 2 ? 2 : rest <= 5 ? 5 : 10);
}

style nth_style(size_t index) {
    static const style styles[STYLE_COUNT] = {
        {BLUE, CIRCLE}, {ORANGE, TRIANGLE},  {PURPLE, SQUARE},  {INDIGO, STAR},
        {SKY, WEDGE},   {VERMILION, SQUARE}, {GREEN, TRIANGLE}, {GREY, CIRCLE}};
    return styles[index % STYLE_COUNT];
}
