#include "app/screens/editor/edit_keeper.h"

#include "app/opener.h"
#include "app/router.h"
#include "app/widgets/dates.h"
#include "base/hash.h"
#include "base/picture_size.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "editor/details.h"
#include "library/song_source.h"

namespace koolkey {

EditKeeper::EditKeeper(EditDesk& desk, const OpenedEdit& opened, const EditServices& services)
    : desk_(desk),
      services_(services),
      store_(std::make_shared<EditStore>(desk.environment.data, opened)),
      name_(std::make_shared<const std::string>("editor " + opened.draftName)),
      draftName_(opened.draftName),
      target_(opened.target),
      fileJobs_(desk.shell.jobs, Priority::Interactive),
      saved_(opened.restored ? std::nullopt : std::optional(0)) {}

// Another copy of the game may have thrown the draft away, so it is written even if it was before.
EditKeeper::~EditKeeper() {  // NOLINT(bugprone-exception-escape)
    unsaved() ? queueWork() : keepDraft();
}

// A job of the saver takes the place of the last one, so each does all that is due: the save that was asked
// for, and then the draft of what that leaves unsaved.
void EditKeeper::queueWork() {
    kept_ = desk_.session.document().state();
    const auto work = [store = store_, added = added_, save = saving_, text = desk_.session.text(),
                       state = kept_, changed = unsaved(),
                       discarded = discarded_ == kept_](Warnings& warnings) {
        for (const auto& [name, file] : added) store->addFile(name, file);
        if (save && !save->outcome) {
            const std::string bytes = save->text.bytes();
            save->outcome = store->save(bytes, save->ifChanged, warnings);
            save->target = store->target();
            save->key = mapKeyOf(bytes);
        }
        if (!discarded && (save && save->succeeded() ? state != save->state : changed))
            return store->keepDraft(text.bytes(), warnings);
        store->dropDraft();
        return Status();
    };
    services_.saver.save(*name_, work,
                         [this, alive = std::weak_ptr(name_), save = saving_, services = services_] {
                             if (save && save->succeeded()) {
                                 services.sources.rescan();
                                 services.selection.reveal(save->key);
                             }
                             if (save && !alive.expired()) finishSave(*save);
                         });
}

void EditKeeper::keepDraft() {
    if (kept_ != desk_.session.document().state()) queueWork();
}

void EditKeeper::update() {
    constexpr double kDraftEveryMs = 3000;
    Shell& shell = desk_.shell;
    if (shell.time.frameTime() < draftDue_) return;
    draftDue_ = shell.time.frameTime() + kDraftEveryMs;
    keepDraft();
}

void EditKeeper::save(const std::function<void()>& then, EditStore::IfChanged ifChanged) {
    if (desk_.session.notes().empty()) return desk_.shell.notices.tell(tr("editor.save.empty"));
    saving_ = std::make_shared<Save>(Save{desk_.session.text(), desk_.session.document().state(), ifChanged});
    afterSave_ = then;
    queueWork();
}

void EditKeeper::finishSave(const Save& finished) {
    saving_.reset();
    const std::function<void()> then = std::exchange(afterSave_, nullptr);
    if (!*finished.outcome)
        return desk_.shell.notices.warn(msg("editor.save.failed", finished.outcome->error().message));
    if (!finished.succeeded()) {
        using enum EditStore::IfChanged;
        return desk_.show(
            {.title = tr("editor.changed.title"),
             .items = {{tr("editor.changed.beside"), [this, then] { save(then, SaveBeside); }},
                       {tr("editor.changed.overwrite"), [this, then] { save(then, Overwrite); }},
                       {tr("ui.cancel"), nullptr}},
             .note = tr("editor.changed.note", finished.target.file)});
    }
    desk_.shell.notices.tell(hasFile() ? tr("editor.save.done") : tr("editor.save.first"));
    target_ = finished.target;
    saved_ = finished.state;
    then();
}

void EditKeeper::leave() {
    const auto close = [this] { desk_.shell.screens.pop(); };
    if (fileJobs_.busy()) return desk_.shell.notices.tell(tr("editor.osz.working"));
    if (!unsaved()) return close();
    const auto discard = [this, close] {
        discarded_ = desk_.session.document().state();
        close();
    };
    desk_.show({.title = tr("editor.leave.title"),
                .items = {{.label = tr("editor.leave.save"),
                           .choose = [this, close] { save(close); },
                           .key = Action::Save},
                          {tr("editor.leave.later"), close},
                          {tr("editor.leave.discard"), discard},
                          {tr("ui.cancel"), nullptr}}});
}

void EditKeeper::showMenu() {
    const auto askWhere = [this] {
        constexpr std::size_t kLongestName = 100;
        const ChartInfo& info = desk_.session.text().info();
        services_.opener.askWhereToSave(
            storablePrefix(info.artist + " - " + info.title, kLongestName) + ".osz",
            [this, alive = std::weak_ptr(name_)](const std::filesystem::path& archive) {
                if (!alive.expired()) exportTo(archive);
            });
    };
    Popup::Content menu{.title = tr("editor.file"), .closedBy = Action::Options};
    // Even an unchanged map is saved first, since that brings lent music into its folder.
    menu.items.push_back({tr("editor.osz"), [this, askWhere] { save(askWhere); }});
    if (hasFile()) {
        menu.items.push_back({tr("editor.backups"), [this] { showBackups(); }});
        menu.items.push_back({tr("editor.explorer"), [this] {
                                  desk_.shell.machine.showInExplorer(folder() / pathFromUtf8(target_.file));
                              }});
        menu.items.push_back({tr("editor.remove"), [this] { askToDelete(); }});
    }
    menu.items.push_back({tr("editor.leave"), [this] { leave(); }});
    desk_.show(std::move(menu));
}

void EditKeeper::askToDelete() {
    // Windows will not move a folder while its music is open.
    desk_.shell.sound.releaseFiles();
    const auto recycle = [data = desk_.environment.data, set = folder(), target = target_,
                          draft = draftName_](Job&) -> Status {
        discardDraft(data, draft, target);
        if (!isEditedCopy(data, folderSourceRoot(set)))
            return data.platform().recycle(set / pathFromUtf8(target.file));
        const Result<int> left = recycleEditedCopy(data, folderSourceRoot(set), {target.file});
        return left ? Status() : left.error();
    };
    const auto finish = [this](const Status& gone) {
        if (!gone) {
            queueWork();
            return desk_.shell.notices.warn(gone.error().message);
        }
        discarded_ = desk_.session.document().state();
        services_.sources.rescan();
        desk_.shell.notices.tell(tr("editor.remove.done"));
        desk_.shell.screens.pop();
    };
    const auto start = [this, recycle, finish] {
        saving_ ? desk_.shell.notices.tell(tr("editor.osz.working")) : fileJobs_.add(recycle, finish);
    };
    desk_.show(
        {.title = tr("editor.remove.title"),
         .items = {{tr("ui.cancel"), nullptr}, {tr("options.recycle"), start}},
         .note = tr("editor.remove.note", desk_.shell.preferences.nameOf(desk_.session.text().info()))});
}

void EditKeeper::showBackups() {
    const auto restore = [this](const std::filesystem::path& file) {
        fileJobs_.add(
            [file, data = desk_.environment.data](Job&) { return data.files().read(file, kLargestMapBytes); },
            [this](const Result<std::string>& bytes) {
                if (!bytes) return desk_.shell.notices.warn(bytes.error().message);
                desk_.session.edit([&](OsuText& text) { return text.replaceWith(*bytes), true; });
                desk_.shell.notices.tell(tr("editor.backups.done"));
            });
    };
    fileJobs_.add(
        [data = desk_.environment.data, target = target_](Job&) { return listBackups(data, target); },
        [this, restore](const std::vector<Backup>& backups) {
            if (backups.empty()) return desk_.shell.notices.tell(tr("editor.backups.none"));
            Popup::Content list{.title = tr("editor.backups"), .note = tr("editor.backups.note")};
            for (const Backup& backup : backups) {
                list.items.push_back({tr("editor.backups.age", list.items.size() + 1),
                                      [restore, backup] { restore(backup.file); },
                                      dateText(1000 * backup.madeAt)});
            }
            desk_.show(std::move(list));
        });
}

// The set is put together here, since the library may not have listed the last save yet.
void EditKeeper::exportTo(const std::filesystem::path& archive) {
    fileJobs_.add(
        [from = folder(), data = desk_.environment.data](Job&) -> SharedSet {
            const auto set = std::make_shared<SongSet>();
            set->source = folderSource(from, data.files());
            set->folder = set->source->root();
            for (const Folder all = set->open(); const Folder::File& file : all.files()) {
                if (endsWithIgnoringCase(file.name, ".osu") && loadMap(chartInSet(all, file.name)))
                    set->maps.emplace_back().file = file.name;
            }
            return set;
        },
        [this, archive](const SharedSet& set) {
            services_.opener.order({.file = archive, .saved = set});
            desk_.shell.screens.push(desk_.shell.router.work());
        });
}

// Its name comes from its content, so that it cannot take the place of another map's picture.
void EditKeeper::takeBackground(const std::filesystem::path& picture) {
    constexpr std::uint64_t kLargestPicture = 32 * kMegabyte;
    fileJobs_.add(
        [picture, data = desk_.environment.data](Job&) -> Result<Folder::File> {
            const Result<std::string> bytes = data.files().read(picture, kLargestPicture);
            if (!bytes) return bytes.error();
            if (declaredPixelCount(*bytes) == 0) return Error{msg("editor.not_a_picture")};
            const std::string mark = formatHex(Hash().add(*bytes).value()).substr(0, 8);
            return Folder::File{
                "background-" + mark + foldCase(utf8(picture.extension())), picture, {}, &data.files()};
        },
        [this, picture](const Result<Folder::File>& file) {
            if (!file) return desk_.shell.notices.warn(named(utf8(picture.filename()), file.error()).message);
            added_.emplace(file->name, *file);
            desk_.addFile(*file);
            desk_.session.edit([&](OsuText& text) { return setBackground(text, file->name), true; });
        });
}

}  // namespace koolkey
