/* A plugin for qemu 7.2 that prints how many instructions ran. Debian ships no header for it. */
#include <stdint.h>
#include <stdio.h>

typedef struct block block;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, block *));
void qemu_plugin_register_vcpu_tb_exec_inline(block *, int operation, void *total, uint64_t amount);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*call)(uint64_t, void *), void *);
size_t qemu_plugin_tb_n_insns(const block *);

int qemu_plugin_version = 1;
static uint64_t total;

static void count(uint64_t id, block *code) {
    qemu_plugin_register_vcpu_tb_exec_inline(code, 0, &total, qemu_plugin_tb_n_insns(code));
}

static void report(uint64_t id, void *unused) { fprintf(stderr, "%ju\n", (uintmax_t)total); }

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, count);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}
