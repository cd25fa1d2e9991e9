#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace koolkey {

// This is the text that an IME is still working on, such as a Korean syllable that may yet get a final
// consonant.
struct Composition {
    std::string text;
    std::size_t caret = std::string::npos;  // It counts characters. Beyond the text, it means the end.
};

// This is what has been typed since the last frame.
struct TypedText {
    std::string finished;                   // Control characters are included, such as 0x16 for Ctrl+V.
    std::optional<Composition> unfinished;  // It follows `finished`, and comes only when it has changed.

    bool empty() const { return finished.empty() && !unfinished; }
};

// Turns the messages of an IME into TypedText. It belongs to the window's thread.
class ImeReader {
public:
    // `report` is to append the finished text, and to replace the unfinished one, in one step.
    explicit ImeReader(std::function<void(std::string_view finished, const Composition& unfinished)> report)
        : report_(std::move(report)) {}

    bool composing() const { return composing_; }
    // Handles WM_IME_COMPOSITION. A message with neither text cancels the composition.
    void onComposition(std::string_view finished, const Composition& unfinished);
    // Handles WM_IME_ENDCOMPOSITION.
    void onEnd() { ended_ = composing_; }
    // Call it when no message is waiting. A Korean IME sends a syllable after the end of its composition, so
    // only now is a composition that has ended known to be dropped.
    void onIdle();
    // The game has kept the unfinished text. `cancel` is to tell the IME, whose answer would double it.
    void abandon(const std::function<void()>& cancel);

private:
    std::function<void(std::string_view, const Composition&)> report_;
    bool composing_ = false;
    bool ended_ = false;
    bool abandoning_ = false;
};

}  // namespace koolkey
