#pragma once

#include <windows.h>

#include <objbase.h>
#include <wrl/client.h>

namespace koolkey {

using Microsoft::WRL::ComPtr;

// Lets this thread use COM for as long as it lives. Declare it before any interface.
class ScopedCom {
public:
    ScopedCom() : started_(SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED))) {}
    ~ScopedCom() {
        if (started_) CoUninitialize();
    }
    ScopedCom(const ScopedCom&) = delete;
    ScopedCom& operator=(const ScopedCom&) = delete;

private:
    bool started_;
};

}  // namespace koolkey
