// A fuzz target is one function. libFuzzer calls it under `./dev fuzz`, and replay.c does in the test suite.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
