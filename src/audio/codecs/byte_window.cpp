#include "audio/codecs/byte_window.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr std::uint64_t kWindowReadAhead = 32 * 1024;
constexpr std::size_t kWindowSearchStep = 1024;

}  // namespace

ByteWindow::ByteWindow(std::shared_ptr<ByteSource> source)
    : source_(std::move(source)), size_(source_->size()) {}

std::string_view ByteWindow::at(std::uint64_t offset, std::size_t count) {
    if (offset >= size_) return {};
    const std::uint64_t wanted = std::min<std::uint64_t>(count, size_ - offset);
    const std::uint64_t start = origin_ + offset;
    if (start < bufferStart_ || start + wanted > bufferStart_ + buffer_.size()) {
        buffer_.resize(std::clamp(kWindowReadAhead, wanted, size_ - offset));
        buffer_.resize(source_->readAt(start, buffer_));
        bufferStart_ = start;
    }
    return std::string_view(buffer_).substr(start - bufferStart_, wanted);
}

std::uint64_t ByteWindow::find(std::string_view text, std::uint64_t from, std::uint64_t before) {
    for (; from < before; from += kWindowSearchStep) {
        const std::string_view bytes = at(from, kWindowSearchStep + text.size() - 1);
        if (bytes.empty()) break;
        const std::size_t found = bytes.find(text);
        if (found != std::string_view::npos) return std::min(from + found, before);
    }
    return before;
}

void ByteWindow::narrow(std::uint64_t offset, std::uint64_t count) {
    offset = std::min(offset, size_);
    origin_ += offset;
    size_ = std::min(count, size_ - offset);
}

ByteWindow ByteWindow::part(std::uint64_t from, std::uint64_t before) const {
    ByteWindow window(source_);
    window.narrow(origin_, size_);
    window.narrow(from, before - from);
    return window;
}

}  // namespace koolkey
