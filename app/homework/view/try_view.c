#include "app/homework/view/try_view.h"

#include <string.h>

#include "app/homework/view/parts.h"
#include "app/screen/scene.h"
#include "base/log.h"

enum { PICTURE_HEIGHT = 290, LINES_IN_A_PAGE = 12, LINES_IN_A_NOTCH = 3 };

const char *const try_panel_names[] = {"warp", "code", "counts", "output", NULL};

static const UserKey keys[] = {{"↑↓", "rung", "choose one of our rungs, or a try"},
                               {"[ ]", "line", "the line in the picture; or click it"},
                               {"←→", "rank by", "what the ladder ranks by"},
                               {"Z", "more panels", "the next panel"},
                               {"C", "code", "the code alone"},
                               {"K", "counts", "every rung's counts"},
                               {"PgUp  PgDn", NULL, "scroll, as the wheel does"},
                               {"R", NULL, "check the file again"},
                               {0}};

static const Word words[] = {
    {"way", "One turn at the banks of shared memory. With no conflict, a warp's access takes one."},
    {"race", "Two threads use one place, at least one of them writes, and nothing says which comes first.",
     "races?"},
    {"misaligned", "An access of 4, 8 or 16 bytes must start at a multiple of its own size."},
    {"NaN", "Not a number. Here, a float that nothing has written holds it, and so does any sum with it."},
    {"rung", "One version of the kernel on the ladder: one of ours, or a try of yours."},
    {0}};

const LineCount *shown_count(const TryView *view) {
    const Verdict *verdict = chosen_rung(view)->verdict;
    int index = view->count != AUTOMATIC ? view->count : advice_for(verdict).count;
    return index >= 0 && index < (int)verdict->counts->len ? verdict_count(verdict, (unsigned)index) : NULL;
}

int focus_line(const TryView *view) {
    const Verdict *verdict = chosen_rung(view)->verdict;
    return shown_count(view) ? shown_count(view)->line : verdict->mistake.place.line;
}

static void write_badge(const TryRung *rung, UserHeading *heading) {
    const Verdict *verdict = rung->verdict;
    ProblemKind kind = verdict->mistake.kind;
    heading->badge_ink = kind == PROBLEM_NONE          ? INK_GOOD
                         : kind == PROBLEM_UNSUPPORTED ? INK_WARNING
                                                       : INK_BAD;
    const char *outcome = kind == PROBLEM_NONE ? "right" : problem_name(kind);
    if (*verdict->gpu.device)
        g_snprintf(heading->badge, sizeof heading->badge, "■ COUNTED on the CPU · ● LIVE on %s · %s",
                   device_in_brief(verdict->gpu.device).text, outcome);
    else if (kind == PROBLEM_NONE)
        g_snprintf(heading->badge, sizeof heading->badge, "■ COUNTED on the CPU · right at %d sizes%s",
                   MOST_SIZES, rung->awaits_gpu ? " · the GPU is next" : "");
    else
        g_snprintf(heading->badge, sizeof heading->badge, "%s · %s",
                   verdict->ran ? "■ RUN on the CPU" : "NOT RUN", outcome);
    g_snprintf(heading->status, sizeof heading->status, "%s: %s", rung->label, outcome);
}

static void write_heading(const UserView *base, UserHeading *heading) {
    const TryView *view = (const TryView *)base;
    const TryRung *rung = chosen_rung(view);
    g_snprintf(heading->place, sizeof heading->place, rung->is_ours ? "Our rung: %s" : "Your kernel: %s",
               rung->is_ours ? rung->label : view->file_name);
    if (!rung->checked || *rung->failure.text) {
        g_strlcpy(heading->title, rung->checked ? "It could not be checked" : "Checking…",
                  sizeof heading->title);
        g_strlcpy(heading->sentence, rung->checked ? "That is no fault of the kernel's. R tries again." : "",
                  sizeof heading->sentence);
        g_snprintf(heading->status, sizeof heading->status, "%s: %s", rung->label,
                   rung->checked ? "not checked" : "checking");
        return;
    }
    Advice advice = advice_for(rung->verdict);
    g_strlcpy(heading->title, advice.title, sizeof heading->title);
    g_strlcpy(heading->sentence, advice.sentence, sizeof heading->sentence);
    heading->lesson = advice.lesson;
    heading->mode = advice.mode;
    write_badge(rung, heading);
}

static void draw_output(Canvas *canvas, Rect area, const TryView *view) {
    const Verdict *verdict = chosen_rung(view)->verdict;
    const char *text = verdict->compiler_said ? verdict->compiler_said : verdict->printed;
    Rect inside = draw_panel(canvas, area,
                             verdict->compiler_said ? "what the compiler said"
                                                    : "what the kernel printed, at one size after another");
    if (text)
        draw_lines_of_text(canvas, inside, text, MAX(0, view->scroll));
    else
        draw_notice(canvas, inside, INK_MUTED, "Nothing. A printf in the kernel shows here.", NAN);
}

static void draw_picture(Canvas *canvas, Rect box, const TryView *view) {
    const TryRung *rung = chosen_rung(view);
    if (!rung->checked || *rung->failure.text)
        draw_notice(canvas, draw_panel(canvas, box, NULL), rung->checked ? INK_WARNING : INK_MUTED,
                    rung->checked ? rung->failure.text : "Compiling it, and running it on the CPU…", NAN);
    else if (shown_count(view))
        draw_warp_picture(canvas, box, shown_count(view));
    else
        draw_mistake(canvas, box, rung->verdict);
}

static void draw_main(Canvas *canvas, Rect area, const UserView *base) {
    const TryView *view = (const TryView *)base;
    const char *why_not_timed = chosen_rung(view)->verdict->gpu.why_not;
    if (*why_not_timed) {
        canvas_text(canvas, inset(cut_bottom(&area, LINE_HEIGHT), PADDING, 0),
                    (TextStyle){.ink = INK_WARNING, .may_elide = true}, "%s", why_not_timed);
        cut_bottom(&area, GAP / 2);
    }
    if (view->panel == TRY_MAIN) {
        draw_picture(canvas, cut_bottom(&area, PICTURE_HEIGHT), view);
        cut_bottom(&area, GAP);
    }
    if (view->panel == TRY_COUNTS)
        draw_counts_table(canvas, area, view);
    else if (view->panel == TRY_OUTPUT)
        draw_output(canvas, area, view);
    else
        draw_try_source(canvas, area, view);
}

static GBytes *csv_of(const UserView *base) {
    static const char *const operations[] = {"load", "store", "atomic"};
    const Verdict *verdict = chosen_rung((const TryView *)base)->verdict;
    GString *csv = g_string_new("line,space,operation,requests,active_lanes,sectors_or_ways\n");
    for (unsigned i = 0; i < verdict->counts->len; i++) {
        const LineCount *count = verdict_count(verdict, i);
        g_string_append_printf(csv, "%d,%s,%s,%.0f,%.6g,%.6g\n", count->line,
                               count->shared ? "shared" : "global", operations[count->operation],
                               count->requests, count->lanes / count->requests, count->worst_cost);
    }
    return g_string_free_to_bytes(csv);
}

static void choose_rung(TryView *view, int index) {
    view->rung = int_clamp(index, 0, (int)view->rungs->len - 1);
    view->count = AUTOMATIC;
    view->scroll = 0;
}

// Past either end, a kernel with a mistake shows that again.
static void step_count(TryView *view, int direction) {
    const Verdict *verdict = chosen_rung(view)->verdict;
    int counts = (int)verdict->counts->len, places = counts + (verdict->mistake.kind != PROBLEM_NONE);
    if (counts == 0)
        return;
    int from = shown_count(view) ? (int)(shown_count(view) - verdict_count(verdict, 0)) : counts;
    int next = (from + direction + places) % places;
    view->count = next == counts ? AUTOMATIC : next;
    view->scroll = 0;
}

// A second click on a line goes to its next access.
static void pick_line(TryView *view, int line) {
    const Verdict *verdict = chosen_rung(view)->verdict;
    int counts = (int)verdict->counts->len, before = focus_line(view);
    int from = shown_count(view) ? (int)(shown_count(view) - verdict_count(verdict, 0)) : -1;
    for (int i = counts; i > 0; i--)
        if (verdict_count(verdict, (unsigned)((from + i) % counts))->line == line)
            view->count = (from + i) % counts;
    view->scroll += before - focus_line(view); // the text stays where it is, under the pointer
}

static void scroll(TryView *view, int lines) {
    const Verdict *verdict = chosen_rung(view)->verdict;
    bool of_output = view->panel == TRY_OUTPUT;
    const char *text = !of_output               ? verdict->text
                       : verdict->compiler_said ? verdict->compiler_said
                                                : verdict->printed;
    int count = 0, from = of_output ? 0 : focus_line(view);
    for (const char *at = text; at && (at = strchr(at, '\n')); at++)
        count++;
    view->scroll = int_clamp(from + view->scroll + lines, 0, MAX(0, count - of_output)) - from;
}

static void show_panel(TryView *view, TryPanel panel) {
    view->panel = panel;
    view->scroll = 0;
}

static void act(UserView *base, UserAction action, int argument) {
    TryView *view = (TryView *)base;
    int ranks = view->has_gpu ? RANKS : RANK_TIME;
    switch (action) {
    case USER_CHOOSE:
    case USER_MOVE:
        choose_rung(view, action == USER_MOVE ? view->rung + argument : argument);
        break;
    case USER_PICK:
        pick_line(view, argument);
        break;
    case USER_TURN:
        view->rank = ((int)shown_rank(view) + argument + ranks) % ranks;
        break;
    case USER_STEP:
        step_count(view, argument);
        break;
    case USER_PAGE:
        scroll(view, argument * LINES_IN_A_PAGE);
        break;
    case USER_PANEL:
        show_panel(view, (view->panel + 1) % TRY_PANELS);
        break;
    case USER_CODE:
        show_panel(view, view->panel == TRY_CODE ? TRY_MAIN : TRY_CODE);
        break;
    case USER_COUNTERS:
        show_panel(view, view->panel == TRY_COUNTS ? TRY_MAIN : TRY_COUNTS);
        break;
    case USER_RESET:
        view->rank = AUTOMATIC;
        tries_repeat(view->tries);
        break;
    case USER_CLOSE:
        show_panel(view, TRY_MAIN);
        break;
    }
}

static void wheel(UserView *view, G_GNUC_UNUSED double along, bool up) {
    scroll((TryView *)view, up ? -LINES_IN_A_NOTCH : LINES_IN_A_NOTCH);
}

// The terminal gets each try's verdict too, in the form that editors follow.
static void announce_verdict(TryView *view) {
    const TryRung *last = try_rung(view, (int)view->rungs->len - 1);
    if (rung_needs_work(last) || last->id == view->announced_id || *last->failure.text)
        return;
    view->announced_id = last->id;
    const Mistake *mistake = &last->verdict->mistake;
    g_autofree char *message = verdict_message(last->verdict);
    if (mistake->kind == PROBLEM_NONE)
        complain("%s: right%s%s", view->file_name, *message ? "; " : "", message);
    else
        complain("%s:%d: %s: %s", view->file_name, MAX(1, mistake->place.line), problem_name(mistake->kind),
                 message);
}

// A new save is shown at once. Otherwise the chosen rung stays.
static bool refresh(UserView *base) {
    TryView *view = (TryView *)base;
    unsigned version = tries_version(view->tries);
    if (view->rungs && version == view->version)
        return false;
    unsigned last_id = view->rungs ? try_rung(view, (int)view->rungs->len - 1)->id : 0;
    g_clear_pointer(&view->rungs, g_array_unref);
    view->rungs = tries_rungs(view->tries);
    view->version = version;
    if (try_rung(view, (int)view->rungs->len - 1)->id != last_id)
        choose_rung(view, (int)view->rungs->len - 1);
    announce_verdict(view);
    return true;
}

static bool settled(const UserView *base) {
    const TryView *view = (const TryView *)base;
    for (int i = 0; i < (int)view->rungs->len; i++)
        if (rung_needs_work(try_rung(view, i)))
            return false;
    return true;
}

// The user's earlier tries are gone when the file is next opened, so only our rungs have a row to keep.
static UserPlace tell_place(const UserView *base) {
    const TryView *view = (const TryView *)base;
    return (UserPlace){view->panel == TRY_MAIN ? NULL : try_panel_names[view->panel],
                       chosen_rung(view)->is_ours ? view->rung + 1 : 0};
}

static void go_to_place(UserView *base, UserPlace place) {
    TryView *view = (TryView *)base;
    for (TryPanel known = 0; known < TRY_PANELS; known++)
        if (g_strcmp0(place.panel, try_panel_names[known]) == 0)
            view->panel = known;
    if (place.row > 0)
        choose_rung(view, place.row - 1);
}

static void close_view(UserView *base) {
    TryView *view = (TryView *)base;
    tries_stop(view->tries);
    g_array_unref(view->rungs);
    g_free(view->file_name);
    g_free(view);
}

UserView *try_view_open(const char *path, int gpu, bool trust) {
    g_autofree char *name = g_path_get_basename(path);
    TryView *view = g_new(TryView, 1);
    *view = (TryView){.view = {.name = "try",
                               .keys = keys,
                               .words = words,
                               .heading = write_heading,
                               .draw_ladder = draw_try_ladder,
                               .draw_main = draw_main,
                               .csv = csv_of,
                               .place = tell_place,
                               .go = go_to_place,
                               .act = act,
                               .wheel = wheel,
                               .refresh = refresh,
                               .settled = settled,
                               .close = close_view},
                      .file_name = printable(name),
                      .has_gpu = gpu != NO_GPU,
                      .tries = tries_start(path, gpu, trust),
                      .rank = AUTOMATIC};
    refresh(&view->view);
    return &view->view;
}
