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

using UniqueHandle = Unique<HANDLE, closeKernelHandle>;
using UniqueBitmap = Unique<HBITMAP, deleteGdiObject>;
using UniqueFont = Unique<HFONT, deleteGdiObject>;
using UniqueDc = Unique<HDC, deleteMemoryDc>;

// Owns a handle within one function. `release` may be any function, even one from a DLL.
template <class Object, class Release>
std::unique_ptr<Object, Release> own(Object* handle, Release release) {
    return {handle, release};
}

// CreateFile reports failure with INVALID_HANDLE_VALUE, not null.
inline UniqueHandle ownFile(HANDLE file) {
    return UniqueHandle(file == INVALID_HANDLE_VALUE ? nullptr : file);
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
