#include "app/opener.h"
#include "app/router.h"
#include "app/services.h"
#include "app/widgets/dates.h"
#include "app/widgets/grades.h"
#include "app/widgets/text_prompt.h"
#include "base/message.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "store/osu/osr.h"

namespace koolkey {
namespace {

// Gives such as "Mina - Artist - Title [Hard] 1.2x 97.25% (2026-03-07).kkr". A long title gives way to the
// rest.
std::string replayFileName(const PlaySummary& play, const std::string& player) {
    std::string name = player.empty() || player == kUnnamedPlayer ? "" : storablePrefix(player, 30) + " - ";
    name += storablePrefix((play.artist.empty() ? "" : play.artist + " - ") + play.title, 80);
    name += " [" + storablePrefix(play.version, 30) + "] ";
    if (play.mods.rate != Rate{}) name += rateLabel(play.mods.rate) + ' ';
    name += accuracyText(play.score.accuracy()) + " (" + isoDateText(play.playedAt).substr(0, 10) + ')';
    return storablePrefix(name, name.size() + 1) +
           std::string(play.fromOsu ? kOsrExtension : kReplayExtension);
}

// A play from osu! stays a .osr, which osu! can open too.
Result<std::string> replayBytesOf(const Play& play, const std::string& player, const FileSystem& files) {
    Result<Replay> replay = play.replay(files);
    if (!replay) return replay.error();
    if (play.summary.fromOsu) return files.read(pathFromUtf8(play.file), kLargestOsrBytes);
    replay->player = player;
    return encodeReplay(*replay);
}

void saveReplayAs(Services& app, const SharedPlay& play, const std::string& player,
                  const std::filesystem::path& file) {
    const std::string name = utf8(file.filename());
    const auto work = [data = app.environment.data, play, player, file, name](Job&) -> Status {
        const Result<std::string> bytes = replayBytesOf(*play, player, data.files());
        const Status saved = bytes ? data.save(file, *bytes) : bytes.error();
        return saved ? saved : Error{msg("replay_file.failed", name, saved.error().message)};
    };
    app.exports.add(work, [&app, name](const Status& saved) {
        saved ? app.notices.tell(tr("replay_file.saved", name)) : app.notices.warn(saved.error().message);
    });
}

}  // namespace

std::optional<Popup::Content> Router::saveReplay(const SharedPlay& play) {
    constexpr std::size_t kLongestName = 24;
    const auto askWhere = [this, play](const std::string& player) {
        opener_.askWhereToSave(replayFileName(play->summary, player),
                               [this, play, player](const std::filesystem::path& file) {
                                   saveReplayAs(app_, play, player, file);
                               });
    };
    if (play->summary.fromOsu || !play->player.empty()) {
        askWhere(play->player);
        return std::nullopt;
    }
    std::string& name = app_.preferences.settings().playerName;
    const std::vector<std::string> inOsu = app_.sources.osuFolders().ownNames;
    // A longer name, written into the settings by hand, would make a replay that cannot be read.
    const std::u32string suggested =
        toUtf32(name.empty() && !inOsu.empty() ? inOsu.front() : name).substr(0, kLongestName);
    return textPopup(shell_.machine,
                     {.title = tr("replay_file.title"),
                      .text = toUtf8(suggested),
                      .take = [askWhere, &name](const std::string& typed) { askWhere(name = trim(typed)); },
                      .confirm = tr("replay_file.save"),
                      .note = tr("replay_file.name"),
                      .longest = kLongestName});
}

}  // namespace koolkey
