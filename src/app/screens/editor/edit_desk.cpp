#include "app/screens/editor/edit_desk.h"

#include "audio/track.h"
#include "base/text.h"

namespace koolkey {

EditDesk::EditDesk(Shell& host, const Environment& outside, const OpenedEdit& opened,
                   std::function<void(Popup::Content)> showPopup)
    : shell(host),
      environment(outside),
      session(opened.text),
      show(std::move(showPopup)),
      owner_(opened.owner),
      music_(opened.music),
      listening_(host.jobs, Priority::Interactive),
      reviewing_(host.jobs, Priority::Interactive) {
    std::vector<Folder::File> files;
    for (const auto& [name, file] : opened.files) files.emplace_back(file).name = name;
    folder_ = Folder(std::move(files));
    if (music()) listenToMusic();
}

void EditDesk::addFile(const Folder::File& file) {
    std::vector<Folder::File> files = folder_.files();
    files.push_back(file);
    folder_ = Folder(std::move(files));
}

// The waveform comes first, as it takes a fraction of the time.
void EditDesk::listenToMusic() {
    const auto open = [file = *music(), owner = owner_, codecs = environment.codecs] {
        return openSound(file, codecs);
    };
    listening_.add(
        [open](Job& job) {
            const auto decoder = open();
            return decoder ? waveformOf(**decoder, job.stop) : Waveform();
        },
        [this, open](Waveform waveform) {
            waveform_ = std::move(waveform);
            if (waveform_.body.empty()) return;
            session.setMusicLength(waveform_.lengthMs());
            listening_.add(
                [open, grid = session.grid()](Job& job) -> Result<std::shared_ptr<const Hearing>> {
                    const auto decoder = open();
                    if (!decoder) return decoder.error();
                    const auto features = listen(**decoder, std::bind_front(&Job::advance, &job));
                    if (!features) return features.error();
                    return std::make_shared<const Hearing>(*features, grid);
                },
                [this](Result<std::shared_ptr<const Hearing>> heard) { takeHearing(std::move(heard)); });
        });
}

void EditDesk::takeHearing(Result<std::shared_ptr<const Hearing>> heard) {
    hearing_ = heard ? std::move(*heard) : nullptr;
    if (!heard) shell.notices.warn(heard.error().message);
    reviewed_.reset();
}

void EditDesk::update() {
    if (hearing_ && !listening_.busy() && hearing_->tempos != session.grid().tempos()) {
        listening_.add(
            [earlier = hearing_, grid = session.grid()](Job&) -> Result<std::shared_ptr<const Hearing>> {
                return std::make_shared<const Hearing>(earlier->features, grid, earlier->lagMs);
            },
            [this](Result<std::shared_ptr<const Hearing>> heard) { takeHearing(std::move(heard)); });
    }
    const int state = session.document().state();
    if (reviewing_.busy() || std::exchange(reviewed_, state) == state) return;
    reviewing_.add([text = session.text(), reach = session.reach(),
                    heard = hearing_](Job&) { return reviewOf(text, reach, heard.get()); },
                   [this](Review review) { review_ = std::move(review); });
}

std::shared_ptr<const Hearing> EditDesk::requireHearing() {
    if (hearing_ && hearing_->tempos == session.grid().tempos()) return hearing_;
    shell.notices.tell(listening() || hearing_ ? tr("editor.still_listening") : tr("editor.no_music"));
    return nullptr;
}

std::string editTimeText(double ms) {
    const int whole = std::abs(roundToInt(ms));
    return (ms <= -0.5 ? "-" : "") + std::to_string(whole / 60'000) + ':' +
           std::to_string(100 + whole / 1000 % 60).substr(1) + '.' +
           std::to_string(1000 + whole % 1000).substr(1);
}

std::string editNumberText(double number) {
    std::string text = formatFixed(number, 2);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

}  // namespace koolkey
