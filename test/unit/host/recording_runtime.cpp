// Stands in for the shim, and prints what the device side calls each kernel or variable that a program uses. A module's
// description is lines of a key, a tab and a name.
#include <cu2cl/registration.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {

struct State {
  std::map<const void*, std::string> names;
  std::vector<std::string> configurations;
};

State& state() {
  static auto* const kState = new State;
  return *kState;
}

void record(cu2clModule* module, const void* address, const char* key) {
  const std::string description = reinterpret_cast<const char*>(module);
  const std::size_t entry = description.find('\n' + std::string(key) + '\t');
  if (entry == std::string::npos) {
    std::printf("the device side lacks %s\n", key);
    return;
  }
  const std::size_t name = description.find('\t', entry) + 1;
  state().names[address] = description.substr(name, description.find('\n', name) - name);
}

}  // namespace

// For the programs.
const char* deviceName(const void* address) { return state().names[address].c_str(); }
void (*onLaunch)(void** arguments) = nullptr;

cu2clModule* cu2clRegisterModule(const char* description, const char*, const char*) {
  return reinterpret_cast<cu2clModule*>(const_cast<char*>(description));
}

void cu2clUnregisterModule(cu2clModule*) {}

void cu2clRegisterKernel(cu2clModule* module, const void* stub, const char* key) { record(module, stub, key); }

void cu2clRegisterVariable(cu2clModule* module, const void* shadow, const char* key) { record(module, shadow, key); }

void cu2clRegisterManagedVariable(cu2clModule* module, void* storage, size_t size, const char* key) {
  record(module, storage, key);
  state().names[storage] += " in " + std::to_string(size) + " managed bytes";
}

void cu2clPushConfiguration(dim3 grid, dim3 block, size_t, cudaStream_t) {
  state().configurations.push_back(std::to_string(grid.x) + 'x' + std::to_string(block.x));
}

void cu2clLaunch(const void* stub, void** arguments) {
  std::printf("%s %s\n", deviceName(stub), state().configurations.back().c_str());
  state().configurations.pop_back();
  if (onLaunch != nullptr) onLaunch(arguments);
}
