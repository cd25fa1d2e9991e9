#pragma once

#include <optional>

#include "chart/reading.h"

namespace koolkey {

constexpr int kDeepestJsonNesting = 64;

// Goes once through a JSON text. A value that is not asked for is skipped, null counts as an empty object
// or array, and a comma may follow the last item. After a fault, there is nothing more to read.
class JsonCursor {
public:
    JsonCursor(std::string_view text, LineLog& log);

    template <class OnMember>
    void forEachMember(OnMember onMember) {
        for (bool more = open('{', '}'); more; more = goOn('}')) {
            const Word name{memberName()};
            const char* value = at_;
            onMember(name);
            if (at_ == value) skipValue();
        }
    }

    template <class OnElement>
    void forEachElement(OnElement onElement) {
        for (bool more = open('[', ']'); more; more = goOn(']')) {
            const char* value = at_;
            onElement();
            if (at_ == value) skipValue();
        }
    }

    // Reads a value as one line of text. Null is empty, and a number is its digits.
    std::string text();
    // The number may be written as a string.
    std::optional<double> number();
    bool takeNull();

    const char* place() const { return at_; }
    bool atEnd() const { return at_ == end_; }
    char peek() const { return atEnd() ? '\0' : *at_; }
    void fail(Refusal why, Message message);
    const std::optional<ReadFault>& fault() const { return fault_; }

private:
    void skipSpace() {
        while (at_ != end_ && static_cast<unsigned char>(*at_) <= ' ') ++at_;
    }
    bool take(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        skipSpace();
        return true;
    }
    // A null character stands for any value.
    void failFor(char wanted);
    bool open(char opening, char closing);
    bool goOn(char closing);
    std::string_view memberName();
    std::string_view rawString();
    std::string_view bareWord();
    void skipValue();

    LineLog& log_;
    const char* at_;  // It never points at white space.
    const char* end_;
    int depth_ = 0;
    std::optional<ReadFault> fault_;
};

}  // namespace koolkey
