#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "audio/device_choice.h"
#include "audio/sound_schedule.h"
#include "base/result.h"

namespace koolkey {

class SoundOutput;
struct SystemCodecs;

struct SoundEvent {
    enum class Kind {
        Underrun,         // The device ran dry or starved for `sizeMs`; the clock waited for it.
        ClockCorrection,  // The clock jumped by `sizeMs`; if that is negative, it waited.
        MusicLate,        // The decoder left `sizeMs` of silence; the music stayed in step.
        DeviceLost,       // The clock runs on in silence. Pause; the next play() sounds if it can.
    };

    Kind kind = Kind::Underrun;
    double songMs = 0;
    double sizeMs = 0;
};

struct Preview {
    std::function<Folder()> folder;  // It is called on another thread, so it must own what it uses.
    std::string audioFile;
    Millis fromMs = -1;  // It is in map time. Negative or past the end means 40% of the song.
    Tempo tempo;
};

// Everything between the decoders and the loudspeaker. Not thread-safe, except for `pressLane`. No call
// blocks: files and the device are opened on the engine's own threads.
// Song time is real time in milliseconds, with 0 at the music's first sample.
class SoundEngine {
public:
    // Without threads of its own, the engine does its work only in work(), so a test can own the clock.
    enum class Threads { Own, None };

    SoundEngine(std::unique_ptr<SoundOutput> output, const SystemCodecs& codecs, DeviceChoice device,
                Threads threads = Threads::Own);
    // Returns within 0.4 s. A thread that is blocked in the device or in a read is detached.
    ~SoundEngine();
    SoundEngine(const SoundEngine&) = delete;
    SoundEngine& operator=(const SoundEngine&) = delete;

    // Reads what is needed of the files, and gives the device one turn. It requires Threads::None.
    void work();

    // Whatever is playing goes on. A device is opened only if the name differs.
    void chooseDevice(const DeviceChoice& device);
    DeviceStatus deviceStatus() const;
    void setVolumes(Volumes volumes);
    // Sets the player's audio offset, so that a press finds the note that the judge gives it.
    void setPressOffset(double ms);

    // Stops what is playing. Sounds that the last schedule also had are not decoded again.
    void load(SoundSchedule schedule);
    // Starts, retries, seeks, loops or resumes the loaded schedule; `fromMs` may be negative. There is no
    // need to wait for loading: the clock stands at `fromMs` until the sound really starts.
    void play(double fromMs, HitSoundTiming timing = HitSoundTiming::OnPressExceptKeySounds);
    // Silences a schedule or a preview, and holds the clock where it is. The schedule stays loaded.
    void pause();
    // Pauses, and has the loader threads close every file. The next play() opens the music again.
    void releaseFiles();
    // Tells whether a file is still open, or a loader is at work and may open one.
    bool holdsFiles() const;
    // Releases the files and frees the schedule.
    void stop();
    // Fades over from what is playing, closes its file, and loops. A file that cannot be played is silent.
    void preview(Preview preview);
    // Mixes a short WAV or Ogg file over whatever plays. It gives way to a schedule that is about to start.
    // The first call for a file's name decodes it, on this thread.
    void playOver(const Folder::File& file, float gain);

    // A later instant never gives an earlier time, in whatever order they are asked, until the next
    // play(). The clock runs before the music and after it. `instant` must not be in the future.
    double songTimeAt(Instant instant);
    // Predicts the time at a future instant. It never goes back, and does not bind songTimeAt() after `now`.
    double forecastSongTime(Instant now, Instant instant);

    // Any thread may call it. Plays the lane's next note if that is near, otherwise its previous one.
    void pressLane(int lane);

    // Does not allocate. Events of an earlier play() are kept until they are polled.
    std::optional<SoundEvent> pollEvent();
    // Returns new warnings about the loaded schedule's files. They turn up as the files are read.
    Warnings takeWarnings();

private:
    struct Parts;
    std::shared_ptr<Parts> parts_;
};

}  // namespace koolkey
