// Spoils the flowers' verdicts, to show that their check can fail.
#include "app/lessons/flowers/service/classifier.h"
#include "tests/faulty/faults.h"

// A verdict holds no NaN, so here that stands for no answer at all.
WRAP(bool, classifier_run, (const Classifier *classifier, const Batch *batch, Error *error)) {
    bool ran = __real_classifier_run(classifier, batch, error);
    for (int i = 0; ran && i < batch->count; i++) {
        int *photo = &batch->verdicts[i].photo;
        if (fault_is("zeros"))
            *photo = 0;
        if (fault_is("nan") || (fault_is("last-dropped") && *photo == classifier->database->count - 1))
            *photo = NO_PHOTO;
    }
    return ran;
}
