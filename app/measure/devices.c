#include "app/measure/devices.h"

#include "base/host.h"
#include "base/log.h"

bool machine_has_device(int device, Error *error) {
    if (device < 0)
        return true;
    Error why_none;
    int count = device_count(&why_none);
    if (count == 0)
        return fail(error, "--device %d: %s; allowed here: auto or cpu", device, why_none.text);
    return device < count ||
           fail(error, "--device %d names no GPU; allowed here: auto, cpu, or 0 to %d", device, count - 1);
}

bool machine_open(Machine *machine, int device, bool has_window, Error *error) {
    *machine = (Machine){0};
    if (device == DEVICE_CPU) {
        fail(&machine->why_no_gpu, "--device cpu leaves the GPU out");
        return true;
    }
    int count = device_count(&machine->why_no_gpu), ordinal = device;
    if (device == DEVICE_AUTO)
        ordinal = count > 0 && has_window ? device_of_display() : 0;
    ordinal = MAX(ordinal, 0); // the first, where none drives the display
    if (count > 0 && device_open(ordinal, &machine->gpu, &machine->why_no_gpu)) {
        machine->gpu_count = count;
        machine->gpu.toolkit = device_toolkit();
        return true;
    }
    if (device != DEVICE_AUTO)
        return fail(error, "--device %d: %s", device, machine->why_no_gpu.text);
    machine->gpu_unused = host_has_nvidia_gpu();
    if (machine->gpu_unused)
        complain("WARNING: this machine's NVIDIA GPU is unused: %s", machine->why_no_gpu.text);
    return true;
}

bool machine_drop_failed_gpu(Machine *machine) {
    Error cause;
    DeviceHealth health = machine->gpu_count > 0 ? device_health(&cause) : DEVICE_WELL;
    if (health == DEVICE_WELL)
        return false;
    machine->health = health;
    machine->gpu_count = 0;
    fail(&machine->why_no_gpu, "%s (%.300s)",
         health == DEVICE_FULL ? "the GPU is out of memory" : "the GPU's context is lost", cause.text);
    complain("warning: %s; going on with the CPU and the recordings", machine->why_no_gpu.text);
    return true;
}

const Interop cuda_interop = {.take_block = device_block_take,
                              .give_block = device_block_give,
                              .upload = device_upload,
                              .register_buffer = shared_buffer_register,
                              .unregister_buffer = shared_buffer_unregister,
                              .write = shared_buffer_write};
