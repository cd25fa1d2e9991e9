#pragma once

#include <string>

#include "app/shell.h"
#include "render/back_buffer.h"
#include "store/data_folder.h"

namespace koolkey {

// Saves pictures of the window in the data folder, and copies them to the clipboard.
class Screenshots {
public:
    Screenshots(Shell& shell, const DataFolder& data)
        : shell_(shell), data_(data), saving_(shell.jobs, Priority::Save) {}

    // It costs the frame one copy of the pixels. The title goes into the file's name.
    void take(const BackBuffer& buffer, const std::string& title);

private:
    Shell& shell_;
    const DataFolder& data_;
    JobQueue saving_;
    int waiting_ = 0;
};

}  // namespace koolkey
