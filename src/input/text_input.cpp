#include "input/text_input.h"

namespace koolkey {

void ImeReader::onComposition(std::string_view finished, const Composition& unfinished) {
    if (abandoning_) return;
    composing_ = !unfinished.text.empty();
    ended_ = false;
    report_(finished, unfinished);
}

void ImeReader::onIdle() {
    if (ended_) onComposition({}, {});
}

void ImeReader::abandon(const std::function<void()>& cancel) {
    if (!composing_) return;
    abandoning_ = true;
    cancel();
    abandoning_ = false;
    onComposition({}, {});
}

}  // namespace koolkey
