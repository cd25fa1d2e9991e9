#include "app/screens/editor/edit_keeper.h"

#include "app/opener.h"
#include "app/widgets/dates.h"
#include "base/hash.h"
#include "base/picture_size.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "editor/details.h"
#include "workshop/osz.h"

namespace koolkey {

EditKeeper::EditKeeper(EditDesk& desk, const OpenedEdit& opened, const EditServices& services)
    : desk_(desk),
      services_(services),
      store_(std::make_shared<EditStore>(desk.environment.data, opened)),
      name_(std::make_shared<const std::string>("editor " + opened.draftName)),
      target_(opened.target),
      errands_(desk.shell.jobs, Priority::Interactive),
      saved_(opened.restored ? std::nullopt : std::optional(0)) {}

EditKeeper::~EditKeeper() {  // NOLINT(bugprone-exception-escape)
    keepDraft();
}

// All has one name, so the saver does it in order.
void EditKeeper::queue(std::function<Status(EditStore&, Warnings&)> work, std::function<void()> then) {
    services_.saver.save(
        *name_,
        [store = store_, added = added_, job = std::move(work)](Warnings& warnings) {
            for (const auto& [name, file] : added) store->addFile(name, file);
            return job(*store, warnings);
        },
        [alive = std::weak_ptr(name_), done = std::move(then)] {
            if (!alive.expired()) done();
        });
}

void EditKeeper::keepDraft() {
    const int state = desk_.session.document().state();
    if (std::exchange(kept_, state) == state) return;
    if (!unsaved())
        return queue([](const EditStore& store, Warnings&) { return store.dropDraft(), Status(); });
    queue([text = desk_.session.text()](EditStore& store, Warnings& warnings) {
        return store.keepDraft(text.bytes(), warnings);
    });
}

void EditKeeper::update() {
    constexpr double kDraftEveryMs = 3000;
    Shell& shell = desk_.shell;
    if (saving_ || shell.time.frameTime() < draftDue_) return;
    draftDue_ = shell.time.frameTime() + kDraftEveryMs;
    keepDraft();
}

void EditKeeper::save(const std::function<void()>& then, EditStore::IfChanged ifChanged) {
    struct Saved {
        Result<bool> done = false;
        EditTarget target;
        MapKey key;
    };
    Notices& notices = desk_.shell.notices;
    if (desk_.session.notes().empty()) return notices.tell(tr("editor.save.empty"));
    const auto outcome = std::make_shared<Saved>();
    saving_ = true;
    kept_ = desk_.session.document().state();
    const auto work = [outcome, ifChanged, text = desk_.session.text()](EditStore& store,
                                                                        Warnings& warnings) {
        const std::string bytes = text.bytes();
        outcome->done = store.save(bytes, ifChanged, warnings);
        outcome->target = store.target();
        outcome->key = mapKeyOf(bytes);
        return outcome->done && *outcome->done ? Status() : store.keepDraft(bytes, warnings);
    };
    queue(work, [this, outcome, then, state = kept_] {
        saving_ = false;
        if (!outcome->done)
            return desk_.shell.notices.warn(msg("editor.save.failed", outcome->done.error().message));
        if (!*outcome->done) {
            using enum EditStore::IfChanged;
            return desk_.show(
                {.title = tr("editor.changed.title"),
                 .items = {{tr("editor.changed.beside"), [this, then] { save(then, SaveBeside); }},
                           {tr("editor.changed.overwrite"), [this, then] { save(then, Overwrite); }},
                           {tr("ui.cancel"), nullptr}},
                 .note = tr("editor.changed.note", target_.file)});
        }
        desk_.shell.notices.tell(hasFile() ? tr("editor.save.done") : tr("editor.save.first"));
        target_ = outcome->target;
        saved_ = state;
        services_.sources.rescan();
        services_.selection.reveal(outcome->key);
        then();
    });
}

void EditKeeper::leave() {
    const auto close = [this] { desk_.shell.screens.pop(); };
    if (errands_.busy()) return desk_.shell.notices.tell(tr("editor.osz.working"));
    if (!unsaved()) return close();
    const auto discard = [this, close] {
        saved_ = kept_ = desk_.session.document().state();
        queue([](const EditStore& store, Warnings&) { return store.dropDraft(), Status(); });
        close();
    };
    desk_.show({.title = tr("editor.leave.title"),
                .items = {{tr("editor.leave.save"), [this, close] { save(close); }},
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
    menu.items.push_back(
        {tr("editor.osz"), [this, askWhere] { unsaved() || !hasFile() ? save(askWhere) : askWhere(); }});
    if (hasFile()) {
        menu.items.push_back({tr("editor.backups"), [this] { showBackups(); }});
        menu.items.push_back({tr("editor.explorer"), [this] {
                                  desk_.shell.machine.showInExplorer(folder() / pathFromUtf8(target_.file));
                              }});
    }
    menu.items.push_back({tr("editor.leave"), [this] { leave(); }});
    desk_.show(std::move(menu));
}

void EditKeeper::showBackups() {
    const auto restore = [this](const std::filesystem::path& file) {
        errands_.add(
            [file, data = desk_.environment.data](Job&) { return data.files().read(file, kLargestMapBytes); },
            [this](const Result<std::string>& bytes) {
                if (!bytes) return desk_.shell.notices.warn(bytes.error().message);
                desk_.session.edit([&](OsuText& text) { return text.replaceWith(*bytes), true; });
                desk_.shell.notices.tell(tr("editor.backups.done"));
            });
    };
    errands_.add(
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

void EditKeeper::exportTo(const std::filesystem::path& archive) {
    errands_.add(
        [archive, from = folder(), environment = desk_.environment](Job& job) {
            const Folder set = Folder::onDisk(environment.data.files(), from);
            std::vector<std::string> maps;
            for (const Folder::File& file : set.files()) {
                if (endsWithIgnoringCase(file.name, ".osu") && loadMap(chartInSet(set, file.name)))
                    maps.push_back(file.name);
            }
            return saveOsz(set, maps, archive, environment.codecs, environment.data.files(),
                           std::bind_front(&Job::advance, &job));
        },
        [this, name = utf8(archive.filename())](const Result<SavedOsz>& saved) {
            saved ? desk_.shell.notices.tell(tr("editor.osz.done", name))
                  : desk_.shell.notices.warn(named(name, saved.error()).message);
        });
}

// Its name comes from its content, so that it cannot take the place of another map's picture.
void EditKeeper::takeBackground(const std::filesystem::path& picture) {
    constexpr std::uint64_t kLargestPicture = 32 * kMegabyte;
    errands_.add(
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
