#pragma once

#include <windows.h>

#include <objbase.h>

#include "win32/handles.h"

namespace koolkey {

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

// Returns null if Windows does not have it.
template <class Interface>
UniqueCom<Interface> createCom(const CLSID& kind, const IID& interfaceId) {
    void* created = nullptr;
    if (FAILED(CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, interfaceId, &created))) return nullptr;
    return UniqueCom<Interface>(static_cast<Interface*>(created));
}

inline void freeComText(PWSTR text) {
    CoTaskMemFree(text);
}
using UniqueComText = Unique<PWSTR, freeComText>;

}  // namespace koolkey
