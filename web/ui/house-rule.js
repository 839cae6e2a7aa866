// The choice between a ruling and its house rule.

import { capitalised } from "../core/words.js";
import { choices } from "./controls.js";

/**
 * @param {{ title: string, choices: Record<string, string> }} option its first choice is the default
 * @param {{ value?: string, disabled?: boolean, onChange(value: string, isDefault: boolean): void }} field
 */
export function houseRuleField(option, { value, disabled, onChange }) {
  const [usual] = Object.keys(option.choices);
  return choices({
    label: option.title,
    layout: "stacked",
    disabled,
    value: value ?? usual,
    options: Object.entries(option.choices).map(([choice, words]) => ({
      value: choice,
      label: capitalised(words),
      hint: choice === usual ? "Default" : "House rule",
    })),
    onChange: (choice) => onChange(choice, choice === usual),
  });
}
