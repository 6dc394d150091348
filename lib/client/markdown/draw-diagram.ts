import mermaid from 'mermaid';

export interface Drawing {
  url: string;
  width: number;
  height: number;
}

/** A picture in the page's present colours. As an image, it can run nothing and load nothing. */
export async function drawDiagram(source: string, availableWidth: number): Promise<Drawing> {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string) => style.getPropertyValue(`--color-${name}`);
  const darkMode = matchMedia('(prefers-color-scheme: dark)').matches;
  const themeVariables = {
    darkMode,
    fontSize: '14px',
    background: colour('sunken'),
    primaryColor: colour('surface'),
    primaryBorderColor: colour('signal'),
    primaryTextColor: colour('ink'),
    textColor: colour('ink'),
    lineColor: colour('muted'),
    edgeLabelBackground: colour('sunken'),
  };
  const pie = { legendPosition: availableWidth < 560 ? 'bottom' : 'right' } as const;
  const config = { theme: darkMode ? 'dark' : 'default', themeVariables, pie } as const;
  const { svg, width, height } = await mermaid.render('diagram', source, {
    config,
    availableWidth,
  });
  return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height };
}
