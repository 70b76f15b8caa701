// petalscope-cpu-fixtures FIXTURE [watch] [backward] [shuffled] [lenient] [FOLDER]
// Runs one fixture, and prints the runner's JSON with two more fields: `right` and `cuda_error`.
#include "tests/cpu_runner/fixture.cuh"

enum { MAX_FIXTURES = 128 };

static struct {
    const char *name;
    bool (*run)();
} fixtures[MAX_FIXTURES];
static int fixture_count;

CpuOptions fixture_options;
const char *fixture_folder;

bool register_fixture(const char *name, bool (*run)()) {
    assert(fixture_count < MAX_FIXTURES);
    fixtures[fixture_count++] = {name, run};
    return true;
}

static void read_option(const char *word) {
    if (strcmp(word, "watch") == 0)
        fixture_options.watch = true;
    else if (strcmp(word, "backward") == 0)
        fixture_options.block_order = CPU_BLOCKS_BACKWARD;
    else if (strcmp(word, "shuffled") == 0)
        fixture_options.block_order = CPU_BLOCKS_SHUFFLED;
    else if (strcmp(word, "lenient") == 0)
        fixture_options.allow_exit_before_barrier = true;
    else
        fixture_folder = word;
}

static bool print_results(bool right) {
    json_t *results = cpu_runner_json();
    bool printed =
        json_object_set_new(results, "right", json_boolean(right)) == 0 &&
        json_object_set_new(results, "cuda_error", json_string(cudaGetErrorName(cudaGetLastError()))) == 0 &&
        json_dumpf(results, stdout, JSON_COMPACT) == 0 && puts("") != EOF && fflush(stdout) == 0;
    json_decref(results);
    return printed;
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++)
        read_option(argv[i]);
    cpu_runner_set_options(fixture_options);
    for (int i = 0; argc > 1 && i < fixture_count; i++)
        if (strcmp(fixtures[i].name, argv[1]) == 0)
            return print_results(fixtures[i].run()) ? 0 : 1;
    fprintf(stderr, "there is no such fixture\n");
    return 2;
}
