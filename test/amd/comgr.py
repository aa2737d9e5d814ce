"""Builds OpenCL C with comgr, AMD's own compiler library, by the steps that ROCm's OpenCL driver takes."""

import ctypes
import enum

OPENCL_1_2 = 1


class Kind(enum.IntEnum):
    SOURCE = 1
    LOG = 5
    EXECUTABLE = 8


class Action(enum.IntEnum):
    COMPILE_WITH_DEVICE_LIBRARIES = 15
    GENERATE_CODE = 6
    LINK_EXECUTABLE = 9


class BuildError(Exception):
    pass


class Comgr:
    def __init__(self, path):
        self.library = ctypes.CDLL(str(path))

    def call(self, name, *arguments):
        if status := getattr(self.library, "amd_comgr_" + name)(*arguments):
            raise BuildError(f"amd_comgr_{name} gave {status}")

    def handle_from(self, name, *arguments):
        handle = ctypes.c_uint64()
        self.call(name, *arguments, ctypes.byref(handle))
        return handle

    def bytes_of(self, results, kind):
        data = self.handle_from("action_data_get_data", results, kind, ctypes.c_size_t(0))
        size = ctypes.c_size_t()
        self.call("get_data", data, ctypes.byref(size), None)
        content = ctypes.create_string_buffer(size.value)
        self.call("get_data", data, ctypes.byref(size), content)
        return content.raw

    def perform(self, action, inputs, target, options):
        info = self.handle_from("create_action_info")
        self.call("action_info_set_language", info, OPENCL_1_2)
        self.call("action_info_set_isa_name", info, f"amdgcn-amd-amdhsa--{target}".encode())
        self.call("action_info_set_logging", info, True)
        words = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
        self.call("action_info_set_option_list", info, words, ctypes.c_size_t(len(words)))
        results = self.handle_from("create_data_set")
        try:
            self.call("do_action", action, info, inputs, results)
        except BuildError:
            raise BuildError(f"{target}: {self.bytes_of(results, Kind.LOG).decode()}") from None
        return results

    def build(self, text, target, options):
        """Returns the code object."""
        source = self.handle_from("create_data", Kind.SOURCE)
        self.call("set_data", source, ctypes.c_size_t(len(text)), text)
        self.call("set_data_name", source, b"program.cl")
        data = self.handle_from("create_data_set")
        self.call("data_set_add", data, source)
        for action in Action:
            data = self.perform(action, data, target, [] if action == Action.LINK_EXECUTABLE else options)
        return self.bytes_of(data, Kind.EXECUTABLE)
