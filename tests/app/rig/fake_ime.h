#pragma once

#include <functional>
#include <string>
#include <utility>

#include "input/text_input.h"

namespace koolkey::test {

// Sends a window's ImeReader the messages of Microsoft's Korean or Japanese IME, in their order.
class FakeIme {
public:
    explicit FakeIme(TypedText& typed)
        : reader_([&typed](std::string_view finished, const Composition& unfinished) {
              typed.finished += finished;
              typed.unfinished = unfinished;
          }) {}

    bool korean = true;
    // It is called between the two messages that end a composition, where a frame may fall.
    std::function<void()> betweenMessages = [] {};

    bool composing() const { return !unfinished_.empty(); }

    // A key has changed the unfinished text, and may have finished the syllable before it.
    void compose(const Composition& unfinished, const std::string& finished = "") {
        if (!finished.empty()) reader_.onComposition(finished, {});
        reader_.onComposition("", unfinished);
        unfinished_ = unfinished.text;
        if (!composing()) reader_.onEnd();
        reader_.onIdle();
    }

    void complete() {
        if (!composing()) return;
        const std::string finished = std::exchange(unfinished_, "");
        korean ? reader_.onEnd() : reader_.onComposition(finished, {});
        betweenMessages();
        korean ? reader_.onComposition(finished, {}) : reader_.onEnd();
        reader_.onIdle();
    }

    // The composition ends without a word on its text.
    void drop() {
        unfinished_.clear();
        reader_.onEnd();
        reader_.onIdle();
    }

    // The Korean one hands over its syllable even when it is told to cancel.
    void abandon() {
        reader_.abandon([this] { korean ? complete() : drop(); });
    }

    // Returns whether the window gets the key too. Only the Korean IME passes it on.
    bool pressEnter() {
        const bool passes = korean || !composing();
        complete();
        return passes;
    }

private:
    ImeReader reader_;
    std::string unfinished_;
};

}  // namespace koolkey::test
