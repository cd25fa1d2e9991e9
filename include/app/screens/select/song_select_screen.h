#pragma once

#include <random>
#include "app/coach.h"
#include "app/screen.h"
#include "app/screens/select/name_question.h"
#include "app/screens/select/select_menus.h"
#include "app/screens/select/selected_song.h"
#include "app/screens/select/song_banner.h"
#include "app/screens/select/song_rows.h"
#include "app/selection.h"

namespace koolkey {

// The list of songs, and the way to everything else. song_select_keys.cpp has what the keys do, and
// song_select_view.cpp the drawing.
class SongSelectScreen final : public MenuScreen {
public:
    struct Uses {
        const Environment& environment;
        SongLibrary& library;
        Sources& sources;
        Selection& selection;
        PlayHistory& history;
        CollectionStore& collections;
        const Coach& coach;
        MapSyncer& syncer;
        Opener& opener;
        Saver& saver;
    };

    SongSelectScreen(Shell& shell, const Uses& uses);

    void enter() override;
    void onText(const TypedText& typed) override;
    void onWheel(int steps) override { rows_.scroll(steps); }
    void onMinimised(bool minimised) override;
    void update() override;
    bool loading() const override { return afterSearch_ || MenuScreen::loading(); }
    bool animated() const override { return rows_.moving(); }
    InputMode inputMode() const override { return InputMode::Text; }
    std::string title() const override { return ""; }

private:
    // A scan must not pull the list away from a player who is scrolling it.
    enum class Follow { Always, IfMoved };
    enum class IfDraft { Keep, OnlyLook };

    Settings& settings() { return shell_.preferences.settings(); }
    bool narrowed() const { return !searched_.empty() || catalog_.shown != Shown{}; }
    void onPopup() override;
    void searchIfTextChanged();
    void search(Follow follow = Follow::Always);
    void showAll();
    // Shows all again if that is what is shown.
    void showOnly(const Shown& shown);
    void remember();
    void refresh();
    void showSelection();
    void followDraft();
    void openMap(const std::function<std::unique_ptr<Screen>(const SharedMap&)>& makeScreen,
                 IfEdited edited = IfEdited::Accept, IfDraft ifDraft = IfDraft::Keep);
    void watch(const SharedPlay& play);

    void bindMoves();
    void bindScreens();
    void bindList();
    void play();
    void autoplay();
    void openSettings(bool atSongs);
    void toggleFavourite();
    void onBack();

    void drawWallpaper(Ui& ui) override;
    void drawMenu(Ui& ui) override;
    void drawSong(Ui& ui, Box box);
    void drawList(Ui& ui, Box box);
    void drawSearch(Ui& ui, const Box& frame);
    void drawMenuButtons(Ui& ui, const Box& line);
    std::string countOfListed() const;

    SongLibrary& library_;
    Selection& selection_;
    PlayHistory& history_;
    CollectionStore& collections_;
    const Coach& coach_;
    SongCatalog catalog_;
    SongDeleter deleter_;
    NameQuestion question_{history_, settings()};
    SongBrowser browser_;
    SongDrafts drafts_;
    MapDetails details_;
    SelectedSong selected_;
    SongRows rows_;
    RemakeMenus remakes_;
    SelectMenus menus_;
    std::array<PointF, 3> menuCorners_{};
    TextField field_;
    std::string searched_;
    std::optional<Instant> typingUntil_;  // Pictures and music wait, since the next key may make them vain.
    bool editing_ = false;
    bool showsDetails_ = false;
    bool awaitsSearch_ = false;  // The list on the screen is not yet the one that the player has asked for.
    std::function<void()> afterSearch_;
    Instant refreshAt_;
    Instant quitsUntil_;
    std::minstd_rand random_;
};

}  // namespace koolkey
