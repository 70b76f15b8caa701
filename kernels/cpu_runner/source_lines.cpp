#include "kernels/cpu_runner/source_lines.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <link.h>
#include <map>
#include <string.h>
#include <string>
#include <unistd.h>

#include "kernels/cpu_runner/arrays.h"

namespace cpu_runner {

// The program, or a library that it has loaded. Its file stays open, since libdw reads it as needed.
static Dwarf *debugging_information(const link_map &object) {
    static std::map<std::string, Dwarf *> opened;
    auto [entry, is_new] = opened.try_emplace(object.l_name, nullptr);
    if (is_new) {
        int file = open(*object.l_name ? object.l_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
        entry->second = file < 0 ? nullptr : dwarf_begin(file, DWARF_C_READ);
        if (file >= 0 && !entry->second)
            close(file);
    }
    return entry->second;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) == 0 ? number : 0;
}

// Lists the inlined calls that hold the address, outermost first. A lambda's code is listed within its
// function but lies outside it, so an entry that does not hold the address may still have a child that does.
static bool find_inlined_calls(Dwarf_Die *parent, Dwarf_Addr address, std::vector<Dwarf_Die> &calls) {
    Dwarf_Die child;
    for (int status = dwarf_child(parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        bool holds = dwarf_haspc(&child, address) == 1;
        bool is_call = dwarf_tag(&child) == DW_TAG_inlined_subroutine;
        if (holds && is_call)
            calls.push_back(child);
        if ((holds || !is_call) && find_inlined_calls(&child, address, calls))
            return true;
        if (holds)
            return true;
    }
    return false;
}

static bool is_runner_header(const char *file) {
    return file && strstr(file, "cpu_runner/include/");
}

static SourceLine leave_runner_headers(Dwarf_Die *unit, Dwarf_Addr address, SourceLine source) {
    Dwarf_Files *files;
    std::vector<Dwarf_Die> calls;
    if (!is_runner_header(source.file) || dwarf_getsrcfiles(unit, &files, nullptr) != 0)
        return source;
    find_inlined_calls(unit, address, calls);
    for (; !calls.empty() && is_runner_header(source.file); calls.pop_back()) {
        source.file = dwarf_filesrc(files, number_of(&calls.back(), DW_AT_call_file), nullptr, nullptr);
        source.line = (int)number_of(&calls.back(), DW_AT_call_line);
    }
    return source;
}

// Drops the folder in which the compiler ran, and the "./" that -I. leaves.
static const char *as_given(Dwarf_Die *unit, const char *file) {
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    size_t length = folder ? strlen(folder) : 0;
    if (length > 0 && strncmp(file, folder, length) == 0 && file[length] == '/')
        file += length + 1;
    while (strncmp(file, "./", 2) == 0)
        file += 2;
    return file;
}

static SourceLine look_up(const void *code) {
    const SourceLine unknown = {"", 0};
    Dl_info symbol;
    link_map *object;
    if (!code || !dladdr1(code, &symbol, (void **)&object, RTLD_DL_LINKMAP))
        return unknown;
    Dwarf *dwarf = debugging_information(*object);
    Dwarf_Addr address = (uintptr_t)code - 1 - object->l_addr; // the return address may be on the next line
    Dwarf_Die unit;
    if (!dwarf || !dwarf_addrdie(dwarf, address, &unit))
        return unknown;
    Dwarf_Line *row = dwarf_getsrc_die(&unit, address);
    SourceLine source = unknown;
    if (!row || dwarf_lineno(row, &source.line) != 0)
        return unknown;
    source.file = dwarf_linesrc(row, nullptr, nullptr);
    source = leave_runner_headers(&unit, address, source);
    return source.file ? SourceLine{lasting(as_given(&unit, source.file)), source.line} : unknown;
}

SourceLine source_line_of(const void *code) {
    static std::map<const void *, SourceLine> known;
    auto [entry, is_new] = known.try_emplace(code);
    if (is_new)
        entry->second = look_up(code);
    return entry->second;
}

} // namespace cpu_runner
