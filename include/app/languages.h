#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>
#include "app/environment.h"
#include "base/catalog.h"
#include "store/settings.h"
#include "ui/notices.h"

namespace koolkey {

// The languages in the exe and in the data folder. While it lives, the chosen one is in use.
class Languages {
public:
    struct Listed {
        std::string code;  // It is the file's name in lower case, without ".txt".
        std::string name;  // It is in the language itself.
        bool modelMade = false;
    };

    // It reads the player's files from the disk, since the first frame already has words.
    Languages(const Environment& environment, Settings& settings, Notices& notices);
    ~Languages();
    Languages(const Languages&) = delete;
    Languages& operator=(const Languages&) = delete;

    // English comes first, and the rest by their codes.
    std::vector<Listed> all();
    Listed inUse() { return listed(inUse_); }
    // It is English if there is none for Windows' language.
    Listed ofWindows() { return listed(codeOfWindows()); }
    bool followsWindows() const { return settings_.language.empty(); }
    // An empty code follows Windows.
    void choose(const std::string& code);

private:
    struct Language {
        std::string_view embedded;
        std::string ownName;
        Result<std::string> own = std::string();
        // These two are made when first needed.
        std::shared_ptr<const Catalog> catalog;
        Warnings warnings;
    };

    void readOwnFiles();
    std::string matchOf(std::string_view tag) const;
    std::string codeOfWindows() const;
    const Language& parsed(const std::string& code);
    Listed listed(const std::string& code);
    void apply();

    const Environment& environment_;
    Settings& settings_;
    Notices& notices_;
    std::map<std::string, Language> languages_;
    std::string inUse_;
};

}  // namespace koolkey
