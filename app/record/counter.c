#include "app/record/counter.h"

#include <math.h>

ShortText format_mean(double value) {
    double tenths = round(value * 10);
    return fmod(tenths, 10) == 0 ? format_count(value)
           : value < 99.95       ? format_round(tenths / 10)
                                 : format_count(value);
}

static const char other_traffic[] =
    "The GPU also counts turns that were lost to other traffic, which adds a little.";

static const Counter common_counters[] = {
    {figure_sectors_per_request, "sectors a load or store", format_mean},
    {figure_load_sectors, "sectors a load", format_mean},
    {figure_store_sectors, "sectors a store", format_mean},
    {figure_bytes_per_load, "bytes in a warp's load", format_count},
    {figure_bank_conflict_ways, "bank ways a load or store", format_mean, other_traffic},
    {figure_load_bank_ways, "bank conflict ways a load", format_mean, other_traffic},
    {figure_store_bank_ways, "bank conflict ways a store", format_mean, other_traffic},
    {figure_active_lanes, "active lanes of 32", format_mean},
    {figure_achieved_occupancy, "occupancy", format_percent, .bench_name = "occupancy"},
    {figure_dram_bytes, "through GPU memory", format_bytes},
    {figure_dram_share, "of a copy's memory traffic", format_percent},
    {figure_l2_bytes, "through the L2 cache", format_bytes},
    {figure_l1_hit_rate, "found in the L1 cache", format_percent},
    {figure_l2_hit_rate, "found in the L2 cache", format_percent},
    {figure_host_bytes, "over the link, from the kernel", format_bytes},
    {figure_global_loads, "global loads by warps", format_brief},
    {figure_global_stores, "global stores by warps", format_brief},
    {figure_global_atomics, "atomics by warps", format_brief},
    {figure_shared_loads, "shared loads by warps", format_brief},
    {figure_shared_stores, "shared stores by warps", format_brief},
    {figure_texture_loads, "texture loads by warps", format_brief},
    {figure_instructions, "instructions by warps", format_brief},
    {figure_double_instructions, "instructions in double", format_brief},
    {figure_fma_share, "of the time multiplying", format_percent},
    {figure_tensor_share, "of the time in tensor cores", format_percent},
    {figure_warps, "warps started", format_brief},
    {figure_stall_memory, "of the time waiting for memory", format_percent},
    {figure_stall_barrier, "of the time at a barrier", format_percent},
    {figure_stall_shared, "waiting for shared memory", format_percent},
};

static GSList *own_counters;

void counters_register(const Counter *counters) {
    for (; counters && counters->figure; counters++)
        own_counters = g_slist_append(own_counters, (void *)counters);
}

const Counter *counter_at(int index) {
    int common = G_N_ELEMENTS(common_counters);
    return index < common ? &common_counters[index] : g_slist_nth_data(own_counters, index - common);
}

const Counter *counter_named(const char *name) {
    for (int i = 0; counter_at(i); i++)
        if (g_str_equal(counter_at(i)->figure->name, name))
            return counter_at(i);
    return NULL;
}

const Counter *mode_counter(const Mode *mode, int index) {
    g_auto(GStrv) names = g_strsplit_set(mode_says(mode, "counter"), ", ", -1);
    for (char **name = names; *name; name++)
        if (counter_named(*name) && index-- == 0)
            return counter_named(*name);
    return NULL;
}

bool record_counted_by_gpu(const Record *record) {
    return g_str_equal(record_text(record, figure_counted_by), COUNTED_BY_GPU);
}
