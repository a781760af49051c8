# The large cases of keys and expansion. `make` generates their inputs, which git ignores.
# Their answers are committed; `make answers` remakes them with each problem's plain reference.

LARGE_keys := chain column-snake dense letters maze open row-snake sizes spiral
LARGE_expansion := castles column-snake dense fast maze open row-snake scattered spiral walled-in

GENERATED_INPUTS :=
.PHONY: answers

# These run during the build, so they are for this machine even in a cross build.
$(BUILD)/problems/%/generate: problems/%/generators/generate.c problems/canvas.h | build-packages
	$(call step,CC)
	$(Q)$(BUILD_CC) $(LANGUAGE) $(WARNINGS) -O2 $< -o $@

$(BUILD)/problems/%/reference: problems/%/submissions/accepted/reference.c | build-packages
	$(call step,CC)
	$(Q)$(BUILD_CC) $(LANGUAGE) $(WARNINGS) -O2 $< -o $@

# An input depends on the generator's source, not its program, so that a build in another folder
# leaves it alone. It appears whole or not at all, even when two builds make it at once.
define large_cases
INPUTS_$(1) := $(LARGE_$(1):%=problems/$(1)/data/secret/large/%.in)
GENERATED_INPUTS += $$(INPUTS_$(1))

$$(INPUTS_$(1)): problems/$(1)/generators/generate.c problems/canvas.h \
                 | $(BUILD)/problems/$(1)/generate
	$$(call step,GEN)
	$(Q)draft=$$(@D)/.$$(@F).$$$$$$$$.tmp; \
	    $$| $$(basename $$(@F)) >$$$$draft && mv $$$$draft $$@

.PHONY: answers-$(1)
answers: answers-$(1)
answers-$(1): $(BUILD)/problems/$(1)/reference $$(INPUTS_$(1))
	$(Q)for input in $$(INPUTS_$(1)); do $$< <$$$$input >$$$${input%.in}.ans || exit; done
endef

$(foreach problem,keys expansion,$(eval $(call large_cases,$(problem))))
