#include "store/cache_file.h"

namespace koolkey {

void StoredFile::read(const std::function<bool(std::string_view)>& parse, Warnings& warnings) {
    const Result<std::string> bytes = data_.files().read(path_, 512 * kMegabyte);
    Status usable;
    if (!bytes) {
        if (!bytes.error().notFound) usable = bytes.error();
    } else if (format_.isNewer(*bytes)) {
        usable = Error{msg("file.newer_unused")};
    } else if (!parse(*bytes)) {
        usable = data_.setAside(path_, warnings);
    }
    mayWrite_ = static_cast<bool>(usable);
    if (!usable) warnOnce(usable.error(), warnings);
}

bool StoredFile::write(std::string_view bytes, Warnings& warnings) {
    if (!mayWrite_) return false;
    const Status saved = data_.save(path_, bytes);
    if (!saved) warnOnce(saved.error(), warnings);
    return static_cast<bool>(saved);
}

void StoredFile::warnOnce(const Error& error, Warnings& warnings) {
    if (warned_.insert(error.message.english()).second) warnings.push_back(named(utf8(path_), error).message);
}

}  // namespace koolkey
