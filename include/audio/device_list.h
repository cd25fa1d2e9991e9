#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace koolkey {

struct ListedDevice {
    unsigned id = 0;
    std::string name;
    bool isDefault = false;
};

// The system's sound devices, listed on a thread that nobody has to wait for: a driver may never answer.
class DeviceList {
public:
    using Devices = std::vector<ListedDevice>;

    // `list` may outlive this object, so it must own what it uses.
    explicit DeviceList(std::function<Devices()> list);

    // Does nothing while a listing is under way.
    void refresh();
    bool refreshing() const;
    // Returns the last finished listing. It first waits for a running one, until that is `mostMs` old.
    Devices devices(int mostMs = 0) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace koolkey
