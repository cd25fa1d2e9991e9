// Every target of tests/fuzz in one program: fuzzer --target=NAME [LIBFUZZER'S OPTIONS] [CORPUS or INPUT...]

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "fuzz/target.h"

namespace {

koolkey::test::FuzzTarget chosenTarget = nullptr;

std::map<std::string, koolkey::test::FuzzTarget>& targetsByOption() {
    static std::map<std::string, koolkey::test::FuzzTarget> targets;
    return targets;
}

}  // namespace

bool koolkey::test::addFuzzTarget(const char* name, FuzzTarget target) {
    return targetsByOption().emplace(std::string("--target=") + name, target).second;
}

// libFuzzer leaves options that start with two dashes alone.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    chosenTarget = targetsByOption()[*count > 1 ? (*arguments)[1] : ""];
    if (chosenTarget) return 0;
    std::fputs("The first argument must be --target=NAME, for a file tests/fuzz/NAME.cpp.\n", stderr);
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosenTarget(data, size);
    return 0;
}
