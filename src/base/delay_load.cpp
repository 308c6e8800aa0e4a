#include "base/delay_load.h"

#if defined(__x86_64__) && defined(__ELF__)

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <sstream>
#include <string>

#include "base/error.h"

namespace {

/// A symbol is sought in every library that came with its user. Loaded one by one, they have few to search.
void* load_in_turn(std::string_view names) {
    void* last = nullptr;
    std::istringstream words{std::string(names)};
    for (std::string name; words >> name;) last = dlopen(name.c_str(), RTLD_LAZY);
    return last;
}

}  // namespace

extern "C" [[gnu::used, gnu::visibility("hidden")]] void* terrella_bind_delayed(void** record) {
    const std::string_view names = static_cast<const char*>(record[1]);
    const std::string library(names.substr(names.rfind(' ') + 1));
    void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) handle = load_in_turn(names);
    void* const function =
        handle == nullptr ? nullptr : dlsym(handle, reinterpret_cast<const char*>(record + 2));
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
