#pragma once

#include <windows.h>

#include <memory>
#include <type_traits>

namespace koolkey {

template <auto Release>
struct Releaser {
    template <class Handle>
    void operator()(Handle handle) const {
        Release(handle);
    }
};

// This is the one owner of a handle that is null when absent.
template <class Handle, auto Release>
using Unique = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Release>>;

// A function from a DLL has no constant address under MSVC, so these stand in as template arguments.
inline void closeKernelHandle(HANDLE handle) {
    CloseHandle(handle);
}
inline void deleteGdiObject(HGDIOBJ object) {
    DeleteObject(object);
}
inline void deleteMemoryDc(HDC dc) {
    DeleteDC(dc);
}
template <class Interface>
void releaseInterface(Interface* object) {
    object->Release();
}

using UniqueHandle = Unique<HANDLE, closeKernelHandle>;
using UniqueBitmap = Unique<HBITMAP, deleteGdiObject>;
using UniqueFont = Unique<HFONT, deleteGdiObject>;
using UniqueDc = Unique<HDC, deleteMemoryDc>;
template <class Interface>
using UniqueCom = Unique<Interface*, releaseInterface<Interface>>;

// CreateFile reports failure with INVALID_HANDLE_VALUE, not null.
inline UniqueHandle ownFile(HANDLE file) {
    return UniqueHandle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

struct WindowDcReleaser {
    HWND window = nullptr;
    void operator()(HDC dc) const { ReleaseDC(window, dc); }
};
using UniqueWindowDc = std::unique_ptr<std::remove_pointer_t<HDC>, WindowDcReleaser>;

inline UniqueWindowDc borrowDc(HWND window) {
    return UniqueWindowDc(GetDC(window), WindowDcReleaser{window});
}

// Declare it after the DC and the object, so that it is undone before either dies.
class ScopedSelection {
public:
    ScopedSelection(HDC dc, HGDIOBJ object) : dc_(dc), previous_(SelectObject(dc, object)) {}
    ~ScopedSelection() { SelectObject(dc_, previous_); }
    ScopedSelection(const ScopedSelection&) = delete;
    ScopedSelection& operator=(const ScopedSelection&) = delete;

private:
    HDC dc_;
    HGDIOBJ previous_;
};

}  // namespace koolkey
