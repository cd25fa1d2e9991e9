#pragma once

#include "app/screens/select/map_details.h"
#include "app/screens/select/song_browser.h"
#include "app/screens/select/thumbnails.h"

namespace koolkey {

// The scrolling list of song select. The selected set is open, and shows its difficulties; so is its group.
class SongRows {
public:
    struct Events {
        std::function<void()> selected;
        std::function<void()> opened;        // A click on the map that was already selected.
        std::function<void()> menuAskedFor;  // After `selected`.
        std::function<bool(const SongSet&)> isEdited;
    };

    SongRows(Shell& shell, SongBrowser& browser, const MapDetails& details, const PlayHistory& history,
             Events events)
        : shell_(shell),
          browser_(browser),
          details_(details),
          history_(history),
          events_(std::move(events)),
          thumbnails_(shell.jobs, shell.graphics) {}

    // Brings the selection back to the middle.
    void centreOnSelection() { following_ = true; }
    void scroll(int steps);

    // With the scroll bar, as it was last drawn.
    const Box& area() const { return area_; }
    bool moving() const { return gliding_; }
    // Under the selected map, as it was last drawn.
    PointF menuCorner() const { return menuCorner_; }
    void draw(Ui& ui, Box box, bool loadsPictures);

private:
    double topOfSet(int index) const;
    double totalHeight() const;
    void glide(double viewHeight);
    void drawGroups(Ui& ui, const Box& box);
    void drawSets(Ui& ui, const Box& box);
    void drawSet(Ui& ui, const Box& frame, int index);

    void drawThumbnail(Ui& ui, const Box& box, const FoundSet& found);
    void drawSpread(Ui& ui, Box& box, const FoundSet& found) const;
    void drawMap(Ui& ui, const Box& frame, int index);

    Shell& shell_;
    SongBrowser& browser_;
    const MapDetails& details_;
    const PlayHistory& history_;
    Events events_;
    Thumbnails thumbnails_;
    bool following_ = true;
    bool gliding_ = false;
    bool loadsPictures_ = true;
    double target_ = 0;
    std::optional<double> scrolled_;
    PointF menuCorner_;
    Box area_;
};

}  // namespace koolkey
