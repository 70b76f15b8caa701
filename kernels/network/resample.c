#include "kernels/network/resample.h"

#include <glib.h>
#include <math.h>

#include "base/portable.h"

// Keys's cubic, whose slope at a distance of 1 is `a`.
static double cubic(double distance, double a) {
    double d = fabs(distance);
    return d <= 1 ? ((a + 2) * d - (a + 3)) * d * d + 1 : d < 2 ? a * (((d - 5) * d + 8) * d - 4) : 0;
}

static Taps taps_at(Resampling how, int from, int to, int place) {
    double step = (double)from / to, centre = (place + 0.5) * step - 0.5;
    double width = how == FOR_PICTURES ? fmax(step, 1) : 1;
    int low = (int)ceil(centre - 2 * width), high = (int)floor(centre + 2 * width);
    Taps taps = {.first = int_max(low, 0)};
    taps.count = int_min(high, from - 1) - taps.first + 1;
    taps.weights = g_new0(float, taps.count);
    double total = 0;
    for (int i = low; i <= high; i++) {
        int inside = int_clamp(i, 0, from - 1);
        double weight = how == FOR_POSITIONS ? cubic(i - centre, -0.75)
                        : inside == i        ? cubic((i - centre) / width, -0.5)
                                             : 0;
        taps.weights[inside - taps.first] += (float)weight;
        total += weight;
    }
    for (int i = 0; i < taps.count; i++)
        taps.weights[i] /= (float)total;
    return taps;
}

Taps *taps_make(Resampling how, int from, int to, int first, int count) {
    Taps *taps = g_new(Taps, count);
    for (int i = 0; i < count; i++)
        taps[i] = taps_at(how, from, to, first + i);
    return taps;
}

void taps_free(Taps *taps, int count) {
    for (int i = 0; i < count; i++)
        g_free(taps[i].weights);
    g_free(taps);
}
