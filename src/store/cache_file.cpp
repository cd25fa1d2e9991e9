#include "store/cache_file.h"

#include "aside_name.h"
#include "store/replace_file.h"

namespace koolkey {

Status StoredFile::load(const Parse& parse, bool locked, Warnings& warnings) {
    const Result<std::string> bytes = data_.files().read(path_, 512 * kMegabyte);
    Status usable;
    if (!bytes) {
        if (!bytes.error().notFound) usable = bytes.error();
    } else if (format_.isNewer(*bytes)) {
        usable = Error{msg("file.newer_unused")};
    } else if (!parse(*bytes)) {
        if (salvage_ && !locked) {
            // Someone else may mend it and add to it meanwhile. Without the lock it cannot be written either.
            const auto lock = data_.lock();
            return load(parse, true, warnings);
        }
        const std::string kept = salvage_ ? salvage_(*bytes) : "";
        usable = salvage_ && parse(kept) ? replaceDamaged(kept, warnings) : data_.setAside(path_, warnings);
    }
    mayWrite_ = static_cast<bool>(usable);
    return withPath(usable);
}

// The damaged file is copied aside and not moved, since a file that is missing counts as an empty one.
Status StoredFile::replaceDamaged(std::string_view kept, Warnings& warnings) const {
    const std::filesystem::path aside = asideNameOf(data_.files(), path_);
    Status status = replaceFile(data_.files(), aside, data_.files().stream(path_));
    if (status) status = data_.save(path_, kept);
    if (status) {
        warnings.push_back(
            twoSentences(msg("file.set_aside", utf8(path_), utf8(aside.filename())), msg("file.salvaged")));
    } else {
        data_.remove(aside);
    }
    return status;
}

bool StoredFile::write(std::string_view bytes, Warnings& warnings) {
    return mayWrite_ && warnOnce(withPath(data_.save(path_, bytes)), warnings);
}

Status StoredFile::update(const Parse& parse, const std::function<std::string()>& encode,
                          Warnings& warnings) {
    const auto lock = data_.lock();
    if (!lock) return withPath(lock.error());
    if (Status usable = load(parse, true, warnings); !usable) return usable;
    return withPath(data_.save(path_, encode()));
}

bool StoredFile::warnOnce(const Status& outcome, Warnings& warnings) {
    if (!outcome && warned_.insert(outcome.error().message.english()).second)
        warnings.push_back(outcome.error().message);
    return static_cast<bool>(outcome);
}

Status StoredFile::withPath(const Status& outcome) const {
    return outcome ? outcome : named(utf8(path_), outcome.error());
}

}  // namespace koolkey
