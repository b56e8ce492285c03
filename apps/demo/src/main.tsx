import "@fontsource-variable/inter/wght.css";
import "./styles/shell.css";
import "./styles/controls.css";
import "./styles/charts.css";
import "./styles/workbench.css";
import "./styles/settings.css";
import "./styles/comparison.css";
import "./styles/tables.css";
import "./styles/predict.css";
import "./styles/dock.css";
import { themeCss } from "@shrinkfit/plots";
import { render } from "preact";
import { App } from "./shell/app.js";

const theme = document.createElement("style");
theme.textContent = themeCss;
document.head.prepend(theme);

render(<App />, document.body);
