export { type Accepts, accepts, type Shape } from "./accepts.js";
export { checkNumber, checkOptionNames, show } from "./checks.js";
export { counted, list, type Message, quote, type Subject, text, type Wording, word } from "./message.js";
export { type Failure, failure, type Notice, note, noticeOf, sentences, warning } from "./notice.js";
export {
  acceptedBy,
  checkOptions,
  type OptionDeclaration,
  type OptionDeclarations,
  type OptionGroup,
} from "./option.js";
export { type DeclaredParameters, type NumberRange, type Parameter, readParameters } from "./parameter.js";
