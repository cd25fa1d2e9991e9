#include "audio/overlay.h"

namespace koolkey {

bool Overlay::takeRequests() {
    bool any = false;
    while (const std::optional<Voice> asked = requests_.pop()) {
        any = true;
        // Sounds requested while the device opens would all start together, and add up.
        const auto isTwin = [&](const Voice& voice) {
            return voice.sample == asked->sample && voice.frame == 0;
        };
        if (voiceCount_ < voices_.size() &&
            std::ranges::none_of(std::span(voices_).first(voiceCount_), isTwin))
            voices_[voiceCount_++] = *asked;
    }
    return any;
}

void Overlay::addTo(MixBlock& mix, bool fadeOut) {
    if (!sounding()) return;
    MixBlock sounds{};
    std::size_t kept = 0;
    for (Voice voice : std::span(voices_).first(voiceCount_)) {
        voice.sample->addTo(sounds, voice.frame, voice.gain);
        voice.frame += kBlockFrames;
        if (voice.frame < voice.sample->length()) voices_[kept++] = voice;
    }
    voiceCount_ = fadeOut ? 0 : kept;
    const float fadePerSample = fadeOut ? 1 / static_cast<float>(mix.size()) : 0;
    const MixBlock beneath = mix;
    for (std::size_t i = 0; i < mix.size(); ++i)
        mix[i] += sounds[i] * (1 - fadePerSample * static_cast<float>(i));
    limiter_.apply(mix, beneath);
}

}  // namespace koolkey
