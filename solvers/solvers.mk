# The solver library, static and shared. Every C file in this folder belongs to it.

SOLVER_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard solvers/*.c))
SOLVER_ARCHIVE := $(BUILD)/libjudge_solver.a
SOLVER_SONAME := libjudge_solver.so.1
SOLVER_LIBRARIES := $(SOLVER_ARCHIVE) $(BUILD)/libjudge_solver.so

$(SOLVER_OBJECTS): OBJECT_FLAGS := -fPIC -fvisibility=hidden

$(SOLVER_ARCHIVE): $(SOLVER_OBJECTS)
	$(call step,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/$(SOLVER_SONAME): $(SOLVER_OBJECTS)
	$(call step,LD)
	$(Q)$(FULL_CC) $(LDFLAGS) -shared -Wl,-soname,$(SOLVER_SONAME) $^ -o $@

$(BUILD)/libjudge_solver.so: $(BUILD)/$(SOLVER_SONAME)
	$(Q)ln -sf $(SOLVER_SONAME) $@

# The example plugin, which is no part of the library.
EXAMPLE_PLUGIN := $(BUILD)/libkeys_plugin.so

$(EXAMPLE_PLUGIN): solvers/example/keys_plugin.c solvers/judge_solver.h | build-packages
	$(call step,CC)
	$(Q)$(PLAIN_CC) $(LDFLAGS) -shared -fPIC $< -o $@

all: $(EXAMPLE_PLUGIN)
