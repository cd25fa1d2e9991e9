#pragma once

#include <optional>

#include "chart/reading.h"

namespace koolkey {

// Goes once through as much of YAML as .qua files use: maps and lists by indentation, and scalars. A value
// that is not asked for is skipped. After a fault, there is nothing more to read.
class YamlCursor {
public:
    YamlCursor(std::string_view text, LineLog& log);

    // Calls `onKey` for each key of the map that starts on this line.
    template <class OnKey>
    void forEachKey(OnKey onKey) {
        const int column = column_;
        do {
            const char* entry = line_;
            if (!splitKey()) return;
            onKey(Word{key_});
            if (line_ == entry) nextLine();
            while (isUnder(column)) nextLine();
        } while (indent_ == column);
    }

    // These take the value of the current key.

    // Steps to the first key of a map; false if it has none.
    bool enterMap();
    // Calls `onItem` at the first key of each map in a list; `hasKeys` is false for an empty one.
    template <class OnItem>
    void forEachItem(OnItem onItem) {
        const int owner = column_;
        if (!enterBlock("[]")) return;
        for (const int dash = indent_; isUnder(owner);) {
            if (!enterItem(dash)) return;
            const bool hasKeys = !isEmptyMap();
            onItem(hasKeys);
            if (!hasKeys) nextLine();
        }
    }
    // Reads a value as one line of text. Null is empty.
    std::string text();
    // The number may be infinite or NaN. Null is 0.
    std::optional<double> number();

    const char* line() const { return line_; }
    bool atEnd() const { return indent_ == kAtEnd; }
    void fail(Refusal why, Message message);
    // Fails with "Line 3 <what>".
    void failHere(std::string_view key);
    const std::optional<ReadFault>& fault() const { return fault_; }

private:
    static constexpr int kAtEnd = -1;

    bool isUnder(int column) const { return indent_ > column || (indent_ == column && dashed_); }
    void nextLine();
    bool splitKey();
    bool enterBlock(std::string_view emptyForm);
    bool enterItem(int dash);
    bool isEmptyMap() const;
    std::string quotedText();

    LineLog& log_;
    const char* next_;  // Where the rest of the text starts.
    const char* end_;
    const char* line_ = nullptr;
    int indent_ = 0;
    int column_ = 0;  // The key starts here, past any dash.
    bool dashed_ = false;
    std::string_view content_;  // It starts at that column.
    std::string_view key_;
    std::string_view value_;
    std::optional<ReadFault> fault_;
};

}  // namespace koolkey
