#include "base/shrink.h"

#include <math.h>

bool shrink_size(Shrink rule, TimeAtSize *time, void *context, double wanted, double *size, Error *error) {
    double ms;
    *size = wanted;
    if (rule.limit_ms == 0 || wanted <= rule.first)
        return true;
    if (!time(context, rule.first, &ms, error)) // the first run loads the kernel or the library
        return false;
    for (int doublings = 0; ldexp(rule.first, doublings) < wanted; doublings++) {
        double tried = ldexp(rule.first, doublings);
        if (!time(context, tried, &ms, error))
            return false;
        double affordable = tried * pow(rule.limit_ms / ms, 1 / rule.power);
        if (affordable >= wanted)
            break;
        if (affordable < 2 * tried) {
            *size = rule.multiple > 0 ? rule.multiple * fmax(1, floor(affordable / rule.multiple)) : tried;
            break;
        }
    }
    return true;
}
