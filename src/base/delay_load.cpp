#include "base/delay_load.h"

#if defined(__x86_64__) && defined(__ELF__)

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <cstring>

#include "base/error.h"

extern "C" [[gnu::used, gnu::visibility("hidden")]] void* terrella_bind_delayed(void** record) {
    const char* const library = reinterpret_cast<const char*>(record + 1);
    void* const handle = dlopen(library, RTLD_LAZY | RTLD_GLOBAL);
    void* const function = handle == nullptr ? nullptr : dlsym(handle, library + std::strlen(library) + 1);
    if (function == nullptr) throw terrella::Error(fmt::format("cannot load {}: {}", library, dlerror()));
    std::atomic_ref(*record).store(function);
    return function;
}

// With a record in %r11, goes on to its function, with every register that can hold an argument as it was.
asm(R"(
    .pushsection .text
    .globl terrella_call_delayed
    .hidden terrella_call_delayed
terrella_call_delayed:
    .cfi_startproc
    cmpq $0, (%r11)
    je 1f
    jmp *(%r11)
1:  .irp name, rax, rdi, rsi, rdx, rcx, r8, r9
    pushq %\name
    .cfi_adjust_cfa_offset 8
    .endr
    subq $128, %rsp
    .cfi_adjust_cfa_offset 128
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\number, 16 * \number(%rsp)
    .endr
    movq %r11, %rdi
    call terrella_bind_delayed
    movq %rax, %r11
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \number(%rsp), %xmm\number
    .endr
    addq $128, %rsp
    .cfi_adjust_cfa_offset -128
    .irp name, r9, r8, rcx, rdx, rsi, rdi, rax
    popq %\name
    .cfi_adjust_cfa_offset -8
    .endr
    jmp *%r11
    .cfi_endproc
    .popsection
)");

#endif
